"""Pixels to icon tokens."""
