"""Every write to the database, each as one transaction."""
