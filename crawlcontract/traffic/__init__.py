"""Turns exports and access logs into sums for each URL. No message here may quote a line or a cell."""
