"""The `barsmith` command. Its modules import late, so that each run loads only its own part."""
