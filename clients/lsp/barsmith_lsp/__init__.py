"""The language server, for Compose code and menu resources."""
