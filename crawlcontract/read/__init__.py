"""Turns the bytes of one body or header into records, and resolves the addresses in them."""
