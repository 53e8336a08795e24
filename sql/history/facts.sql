-- What one scan says of a URL. Each fact is a set of texts, and has no row where the scan cannot tell.
WITH seen AS (
    -- The scan may know its page by another URL variant.
    SELECT page, answer FROM urls
    WHERE url = $url OR ($is_page AND outcome = 'page' AND stem = $stem AND NOT contains(url || $url, '?'))
    ORDER BY url <> $url, url LIMIT 1
), it AS (
    SELECT
        *,
        (SELECT list(signal) FROM page_signals WHERE url = page AND signal NOT IN ('title', 'description', 'lang', 'canonical')) AS signals,
        (
            SELECT list(concat_ws(' ', rule_id, nullif(regexp_extract(f.url, '#.*'), ''), nullif(key, '')))
            FROM findings f WHERE split_part(f.url, '#', 1) IN ($url, page)
        ) AS findings
    FROM (SELECT complete FROM scan) LEFT JOIN seen ON true LEFT JOIN pages ON pages.url = page
), facts AS (
    SELECT unnest([
        {what: 'response', texts: [coalesce(answer, if(complete, 'was not met', 'was not met by this incomplete scan'))], is_known: true},
        ('state', [state], url IS NOT NULL),
        ('canonical', [canonical], url IS NOT NULL),
        ('title', [title], url IS NOT NULL),
        ('description', [description], url IS NOT NULL),
        ('lang', [lang], url IS NOT NULL),
        ('words', [word_count::VARCHAR], url IS NOT NULL),
        ('content_hash', [content_hash[:8]], url IS NOT NULL),
        ('in_sitemap', [in_sitemap::VARCHAR], url IS NOT NULL AND complete),
        ('depth', [coalesce(depth::VARCHAR, 'unreachable')], url IS NOT NULL AND complete),
        ('signals', coalesce(signals, []), indexable),
        ('findings', coalesce(findings, []), complete OR findings IS NOT NULL)
    ], max_depth := 2)
    FROM it
)
SELECT what, list_filter(texts, lambda text: text IS NOT NULL) AS texts FROM facts WHERE is_known
