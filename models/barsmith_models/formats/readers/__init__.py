"""Design files to bars. `registry` picks the reader."""
