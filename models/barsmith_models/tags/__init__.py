"""The tags of designs: their spellings, and the ones that are missing."""
