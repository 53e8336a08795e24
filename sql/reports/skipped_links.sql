SELECT url, skipped AS reason, count FROM links WHERE skipped IS NOT NULL ORDER BY url
