"""Bars to pictures and code. `registry` picks the writer."""
