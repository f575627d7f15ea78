"""Reading the table: who looks like a spy, and what a stand-in does about it."""
