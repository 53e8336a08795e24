SELECT url, cause, detail, suggestion, allowed FROM candidate.fates() WHERE fate = 'lost' ORDER BY url
