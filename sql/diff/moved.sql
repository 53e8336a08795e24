SELECT url, successor AS moved_to FROM candidate.fates() WHERE fate = 'moved' ORDER BY url
