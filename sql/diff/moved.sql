SELECT url, successor AS moved_to FROM candidate.fates(suggest := false) WHERE fate = 'moved' ORDER BY url
