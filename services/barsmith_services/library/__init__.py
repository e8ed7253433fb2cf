"""The user's own designs."""
