"""Builds and scores the tag models."""
