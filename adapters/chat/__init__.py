"""Chat platforms. Each is imported only when it is configured."""
