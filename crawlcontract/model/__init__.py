"""The vocabulary that every layer shares: URLs, the site, patterns, requests and records."""
