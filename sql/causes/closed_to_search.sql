-- One line of robots.txt, one canonical or one `noindex` is behind findings of several rules or pages. A `noindex` is one
-- for all pages only where it comes from their template.
WITH templates AS (
    SELECT segment FROM pages GROUP BY segment HAVING count_if(noindex) >= greatest($TEMPLATE_PAGES, count(*) / 2)
), signalled AS (
    SELECT
        id, signal, s.url, note, edit_file, edit_line, u.canonical, u.segment IN (FROM templates) AS by_template
    FROM verdict.fault_places p
    JOIN signals s USING (note) JOIN urls u ON u.url = s.url
    JOIN verdict.faults f USING (id)
    WHERE signal IN ('blocked', 'noindex', 'canonical') AND s.source = p.url AND s.url = f.target AND u.excluded_by IS NOT NULL
)
SELECT
    id, if(signal = 'noindex' AND NOT coalesce(by_template, false), verdict.in_any_edition(url), note) AS key,
    CASE
        WHEN signal = 'blocked' THEN 'Remove `' || note || '` from robots.txt, or stop referring to what it blocks'
        WHEN signal = 'canonical' THEN 'Correct the canonical ' || verdict.quoted(canonical) || ' of ' || verdict.quoted(url) || ', or refer to that address instead'
        WHEN by_template THEN 'Remove the `noindex` from the template of pages such as ' || verdict.quoted(url) || ', or stop listing them'
        ELSE 'Remove the `noindex` from ' || verdict.quoted(url) || ', or stop listing it'
    END AS title,
    if(min((edit_file, edit_line)) OVER alike = max((edit_file, edit_line)) OVER alike, edit_file, NULL) AS edit_file, edit_line
FROM signalled
WINDOW alike AS (PARTITION BY if(signal = 'noindex' AND NOT coalesce(by_template, false), verdict.in_any_edition(url), note))
