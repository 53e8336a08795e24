"""Answers requests, from a build directory or over HTTP. It parses no body."""
