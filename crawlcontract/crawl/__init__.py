"""The crawl: has each URL fetched and each body read, in a fixed order, and records the facts."""
