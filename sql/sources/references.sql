-- What stands at the places of findings: a reference, a noindex, or the page itself.
WITH asked AS (
    SELECT DISTINCT url, written
    FROM (SELECT unnest(from_json($places, '[{"url": "VARCHAR", "written": "VARCHAR"}]'), recursive := true))
)
SELECT source AS url, kind, file, line, e.written, target, fragment, text, region, element
FROM edges e JOIN asked ON asked.url = source AND asked.written = e.written
UNION ALL
SELECT url, signal, file, line, NULL, NULL, NULL, NULL, NULL, NULL FROM signals SEMI JOIN asked USING (url) WHERE signal = 'noindex'
UNION ALL
SELECT url, 'page', file, NULL, NULL, NULL, NULL, NULL, NULL, NULL FROM urls SEMI JOIN asked USING (url) WHERE outcome = 'page'
ORDER BY url, line, text
