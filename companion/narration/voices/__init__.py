"""The speech engines, and installing one."""
