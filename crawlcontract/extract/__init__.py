"""Turns the bytes of one body or header into records. It knows no site and no crawler."""
