-- One line of robots.txt, one canonical or one `noindex` is behind findings of several rules or pages. A `noindex` is one
-- for all pages only where it comes from their template.
WITH templates AS (
    SELECT segment FROM pages GROUP BY segment
    -- Where nearly the whole site has it, a small segment shares the base layout's.
    QUALIFY count_if(noindex) >= greatest($TEMPLATE_PAGES, count(*) / 2)
         OR sum(count_if(noindex)) OVER () >= greatest($TEMPLATE_PAGES, 0.9 * sum(count(*)) OVER ())
), signalled AS (
    SELECT
        id, signal, s.url, s.note, edit_file, edit_line, u.canonical, templates.segment IS NOT NULL AS by_template,
        CASE WHEN signal = 'blocked' THEN s.note ELSE verdict.in_any_edition(if(signal = 'noindex' AND NOT by_template, s.url, s.note)) END AS key
    FROM verdict.fault_places p
    JOIN (SELECT id, target FROM verdict.faults) USING (id)
    JOIN signals s ON s.url = target AND s.source = p.url AND s.note = p.note JOIN urls u ON u.url = target
    LEFT JOIN templates ON templates.segment = u.segment
    WHERE signal IN ('blocked', 'noindex', 'canonical') AND u.excluded_by IS NOT NULL
)
SELECT
    id, key,
    CASE
        WHEN signal = 'blocked' THEN 'Remove `' || note || '` from robots.txt, or stop referring to what it blocks'
        WHEN signal = 'canonical' THEN 'Correct the canonical ' || verdict.quoted(canonical) || ' of ' || verdict.quoted(url) || ', or refer to that address instead'
        WHEN by_template THEN 'Remove the `noindex` from the template of pages such as ' || verdict.quoted(url) || ', or stop listing them'
        ELSE 'Remove the `noindex` from ' || verdict.quoted(url) || ', or stop listing it'
    END AS title,
    if(min((edit_file, edit_line)) OVER alike = max((edit_file, edit_line)) OVER alike, edit_file, NULL) AS edit_file, edit_line
FROM signalled
WINDOW alike AS (PARTITION BY key)
