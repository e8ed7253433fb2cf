"""A module for each format that bars are read from or written to."""
