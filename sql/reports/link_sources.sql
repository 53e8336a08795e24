SELECT
    target || coalesce('#' || fragment, '') AS url, source, count(*),
    list_sort(list_distinct(list(nullif(text, ''))))
FROM edges
WHERE kind = 'link'
GROUP BY url, source
ORDER BY url, source
