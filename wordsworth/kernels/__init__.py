"""The compiled modules other than _core."""
