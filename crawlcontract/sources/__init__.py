"""Traces the places of findings to the files that people edit. It never changes a verdict."""
