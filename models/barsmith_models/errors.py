class InvalidInputError(ValueError):
    """The caller's input cannot be used. The message is one line that names the cause."""
