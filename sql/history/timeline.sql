-- What changed about $url, from one scan that could tell to the next.
WITH seen AS (
    -- A scan may know its page by another URL variant.
    SELECT DISTINCT ON (scan) scan, url, page, answer
    FROM history.urls
    WHERE url = $url OR (outcome = 'page' AND NOT contains(url || $url, '?') AND stem IN (SELECT stem FROM history.urls WHERE url = $url AND outcome = 'page'))
    ORDER BY url <> $url, url
), its_pages AS (
    SELECT p.*, complete FROM history.pages p JOIN seen ON (seen.scan, page) = (p.scan, p.url) JOIN history.scans s ON s.scan = p.scan
), its_signals AS (
    SELECT s.scan, list(signal) AS names
    FROM history.page_signals s JOIN seen ON seen.scan = s.scan AND page = s.url
    WHERE signal NOT IN ('title', 'description', 'lang', 'canonical')
    GROUP BY s.scan
), its_findings AS (
    SELECT f.scan, list(concat_ws(' ', rule_id, nullif(regexp_extract(f.url, '#.*'), ''), nullif(key, ''))) AS names
    FROM history.findings f LEFT JOIN seen USING (scan)
    WHERE split_part(f.url, '#', 1) IN ($url, page)
    GROUP BY f.scan
), facts AS (
    -- Each is a set of texts, or NULL where the scan cannot tell.
    SELECT scan, 1 AS rank, 'response' AS what, [coalesce(answer, if(complete, 'was not met', 'was not met by this incomplete scan'))] AS texts
    FROM history.scans LEFT JOIN seen USING (scan)
    UNION ALL
    SELECT scan, generate_subscripts(fields, 1) + 1, unnest(fields, max_depth := 2)
    FROM (
        SELECT scan, [
            {what: 'state', texts: [state]}, ('canonical', [canonical]), ('title', [title]), ('description', [description]), ('lang', [lang]),
            ('words', [word_count::VARCHAR]), ('content_hash', [content_hash[:8]]),
            ('in_sitemap', if(complete, [in_sitemap::VARCHAR], NULL)), ('depth', if(complete, [coalesce(depth::VARCHAR, 'unreachable')], NULL))
        ] AS fields
        FROM its_pages
    )
    UNION ALL
    SELECT scan, 20, 'signals', coalesce(names, []) FROM its_pages LEFT JOIN its_signals USING (scan) WHERE indexable
    UNION ALL
    SELECT scan, 21, 'findings', coalesce(names, if(complete, [], NULL)) FROM history.scans LEFT JOIN its_findings USING (scan)
), compared AS (
    SELECT *, lag(texts, 1, []) OVER (PARTITION BY what ORDER BY scan) AS earlier FROM facts WHERE texts IS NOT NULL
)
SELECT
    scan, scanned_at, what,
    nullif(array_to_string(list_sort(list_filter(earlier, lambda text: NOT list_contains(texts, text))), ', '), '') AS before,
    nullif(array_to_string(list_sort(list_filter(texts, lambda text: NOT list_contains(earlier, text))), ', '), '') AS after
FROM compared JOIN history.scans USING (scan)
WHERE before IS NOT NULL OR after IS NOT NULL
ORDER BY scan, rank
