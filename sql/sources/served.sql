-- The pages and files of the site, and the files of the build that nothing refers to.
SELECT url FROM urls WHERE (url = page OR outcome = 'file') AND NOT url ^@ 'repo:'
UNION ALL
SELECT site || replace(url_encode(file), '%2F', '/') FROM facts.files ANTI JOIN urls USING (file), scan
ORDER BY url
