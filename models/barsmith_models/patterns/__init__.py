"""Real bars: search, evidence and the patterns they form."""
