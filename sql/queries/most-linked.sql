-- Pages by the number of other pages that link to them.
SELECT url, inlinks, depth, title FROM pages ORDER BY inlinks DESC, url
