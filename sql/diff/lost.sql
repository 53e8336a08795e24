SELECT url, cause, detail, suggestion FROM candidate.fates() WHERE fate = 'lost' ORDER BY url
