"""What the table is at one moment. All of it is frozen."""
