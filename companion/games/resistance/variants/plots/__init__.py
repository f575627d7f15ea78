"""The Plot Thickens."""
