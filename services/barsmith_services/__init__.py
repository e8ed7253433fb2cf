"""The gateway and the services behind it."""
