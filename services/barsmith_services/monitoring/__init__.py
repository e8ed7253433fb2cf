"""Logs, metrics and traces. Each is imported only by a server that has it switched on."""
