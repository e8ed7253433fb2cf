"""Rebuilds the shipped models from a data folder. The only code that imports torch."""
