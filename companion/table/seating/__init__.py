"""Who is at the table: people, seats, devices, the host and the evening."""
