/*
id = "CC-SOFT404-001"
version = 2
severity = "warning"
title = "A made-up path does not return 404"
needs = ["probe"]
why = """
A catch-all gives search engines endless copies of one page, and hides dead links from visitors and from other
tools."""
fix = "Return 404 for unknown paths. On Cloudflare Pages, add a 404.html. Elsewhere, narrow the rewrite."
*/
SELECT
    entry_page AS url, 'A made-up path does not return 404' AS message, soft_404_url AS made_up_url,
    'observed' AS role, p.url AS source, p.file AS source_file, p.line,
    if(p.url IS NULL, NULL, 'only the catch-all answers ' || p.url) AS source_note
FROM scan LEFT JOIN (
    SELECT url, s.file, line FROM urls LEFT JOIN (FROM signals WHERE signal = 'answer') s USING (url) WHERE outcome = 'catch_all'
) p ON true
WHERE soft_404_url IS NOT NULL
