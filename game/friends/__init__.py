"""A party of friends: its link, its lobby and its rematches."""
