/*
id = "CC-ROBOTS-EFFECTIVE-001"
version = 2
severity = "warning"
title = "Meta robots and X-Robots-Tag contradict each other"
why = "The stricter directive wins, so whoever wrote the other does not get what they expect."
fix = "Remove the directive that is not meant."
*/
WITH meanings(directive, subject, permits) AS (
    VALUES ('index', 'index', true), ('noindex', 'index', false), ('follow', 'follow', true), ('nofollow', 'follow', false),
           ('all', 'index', true), ('none', 'index', false), ('all', 'follow', true), ('none', 'follow', false)
), stated AS (
    SELECT d.*, subject, permits FROM directives d JOIN meanings USING (directive) WHERE url IN (SELECT url FROM pages)
)
SELECT DISTINCT
    url, 'Its meta tag and its X-Robots-Tag header say opposite things' AS message,
    if(one.permits, 'declared', 'observed') AS role, one.file AS source_file, one.line,
    if(one.artifact = 'meta', 'meta robots: ', 'X-Robots-Tag: ') || one.directive AS source_note
FROM stated one JOIN stated other USING (url, subject)
WHERE one.artifact <> other.artifact AND one.permits <> other.permits
