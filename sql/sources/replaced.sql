-- The references that have a replacement. Past the limit, those with the most pages wait for the next scan.
WITH offered AS (
    SELECT source, written, list(DISTINCT url ORDER BY url) AS replacements FROM verdict.replaced GROUP BY ALL
), chosen AS (
    FROM (SELECT *, row_number() OVER (PARTITION BY written, replacements ORDER BY source) AS rank FROM offered)
    ORDER BY rank, source, written LIMIT $most
)
SELECT source AS url, kind, file, line, written, target, fragment, text, region, element, replacements
FROM chosen JOIN edges USING (source, written)
WHERE kind IN ('link', 'asset', 'mention')
ORDER BY url, written, line, text
