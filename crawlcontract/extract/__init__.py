"""Turns the bytes of one page, sitemap, robots.txt or header into facts."""
