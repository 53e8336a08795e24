"""Answers requests, from a build directory, over HTTP or in a browser. It parses no body."""
