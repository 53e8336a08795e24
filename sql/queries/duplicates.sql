-- Titles, descriptions and bodies that several indexable pages share.
SELECT field, value, count(*) AS pages, list(url ORDER BY url) AS urls
FROM (
    SELECT url, unnest(['title', 'description', 'body']) AS field,
           unnest([title, description, if(word_count > 0, content_hash, NULL)]) AS value
    FROM pages
    WHERE indexable
)
WHERE value <> ''
GROUP BY field, value
HAVING count(*) > 1
ORDER BY pages DESC, field, value
