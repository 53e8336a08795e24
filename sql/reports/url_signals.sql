-- Each signal for $url, also where there is none.
WITH said AS (
    SELECT signal, replace(replace(note || ' ', $url || ' ', 'itself'), 'canonical: ', '').rtrim() AS note, source, file, line
    FROM signals
    WHERE url = $url AND signal <> 'sitemap'
    UNION ALL
    SELECT signal, 'lists ' || if(s.url = $url, 'it', s.url), source, s.file, line
    FROM signals s JOIN urls USING (url)
    WHERE signal = 'sitemap' AND (url = $url OR page = (SELECT page FROM urls WHERE url = $url))
), kinds(rank, signal, label, silence) AS (
    VALUES (1, 'answer', 'response', NULL), (2, 'blocked', 'robots.txt', 'does not block it'),
           (3, 'noindex', 'directives', 'no noindex'), (4, 'canonical', 'canonical', 'none'),
           (5, 'sitemap', 'sitemap', 'in no sitemap')
)
SELECT
    signal, label, coalesce(note, if(signal IN ('noindex', 'canonical') AND (status IS NULL OR failure IS NOT NULL), 'unknown: it was not read', silence), answer) AS note, source,
    coalesce(said.file, if(signal = 'answer', u.file, NULL)) AS file, line
FROM kinds LEFT JOIN said USING (signal), urls u
WHERE u.url = $url
ORDER BY rank, source, line, note
