"""The answers of a live scan, kept on disk as they come, so that --resume need not ask for them again.

The crawl's order is fixed, so a resumed scan runs again from the start, and needs no stored frontier.
"""
