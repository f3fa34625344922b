"""What every page needs: who is asking, limits, errors, threads and announcements."""
