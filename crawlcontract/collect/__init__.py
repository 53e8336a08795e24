"""The crawl: asks a transport for each URL, has the bodies extracted and resolved, and records the facts."""
