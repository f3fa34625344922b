"""Meeting strangers: quick games, open tables, and blocking and reporting."""
