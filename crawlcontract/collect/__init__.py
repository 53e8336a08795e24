"""Asks a directory or a server what each URL returns, and records the answers."""
