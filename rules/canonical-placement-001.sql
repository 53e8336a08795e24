/*
id = "CC-CANONICAL-PLACEMENT-001"
version = 3
severity = "warning"
title = "A canonical or hreflang tag is outside <head>"
why = """
Search engines ignore these tags in the body. The head ends early at any element that does not belong there,
such as `<div>`, `<img>` or a custom one. Tags that React streams into the body are judged like any other, but
crawlers that run no scripts may miss them, so the site gets one finding for those."""
fix = """
Move the tag up, before the element that ends `<head>`, or move that element into the body. In Next.js,
`htmlLimitedBots` names the crawlers that get the tags in the head."""
*/
SELECT
    if(is_streamed, entry_page, url) AS url, if(is_streamed, 'streamed', NULL) AS key,
    if(is_streamed, 'React streams canonical or hreflang tags into the body, where some crawlers miss them',
        'A canonical or hreflang tag comes after the end of <head>, so it is ignored') AS message,
    'declared' AS role, source, d.file AS source_file, line, kind || ': ' || target AS source_note
FROM declarations d JOIN pages USING (url), scan
WHERE (is_streamed OR NOT in_head) AND NOT noindex
