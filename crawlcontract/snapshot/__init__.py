"""Writes, opens and queries the DuckDB file."""
