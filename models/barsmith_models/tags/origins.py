"""Where a design's tag came from."""

OWNER, ACCEPTED, REJECTED, SUGGESTED = ORIGINS = ("owner", "accepted", "rejected", "suggested")
"""Each outranks those after it."""
VOUCHED_FOR = (OWNER, ACCEPTED)
