"""Answers one request at a time, from a build directory or over HTTP. It parses no body."""
