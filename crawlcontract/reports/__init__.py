"""Renders a verdict for people and for CI systems."""
