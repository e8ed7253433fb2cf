"""`make benchmark`. docs/speed.md has the figures and the method."""
