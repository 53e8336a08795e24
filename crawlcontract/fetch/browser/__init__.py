"""Runs a page's scripts in Chromium, which gets each of its requests answered by the scan."""
