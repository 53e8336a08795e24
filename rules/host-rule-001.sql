/*
id = "CC-HOST-RULE-001"
version = 2
severity = "warning"
title = "A line of the host's configuration has no effect"
why = """
The host discards the line without a word, its source has a fragment, a file or an earlier rule always answers
first, or it rewrites to a file that the build does not have. The redirect or header that it was meant to give
is missing."""
fix = """
Write the line in the form that your host accepts, move it up, or remove it or the file in its way. Pass
--host to check it for another host."""
*/
SELECT
    entry_page AS url, source AS key, 'The rule for ' || source || ' ' || detail AS message,
    'declared' AS role, file AS source_file, line
FROM host_flaws, scan
WHERE host_flaws.url IS NULL
