"""What people can ask of the table, grouped by subject."""
