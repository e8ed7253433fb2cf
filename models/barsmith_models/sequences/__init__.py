"""Embedding, completing and generating bars."""
