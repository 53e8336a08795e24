-- Assets by size, with the number of pages that load them.
SELECT url, size AS bytes, content_type, count(DISTINCT source) AS loaded_by
FROM urls JOIN edges ON target = url
WHERE kind = 'asset' AND outcome = 'file' AND size IS NOT NULL
GROUP BY ALL
ORDER BY bytes DESC, url
