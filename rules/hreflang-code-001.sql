/*
id = "CC-HREFLANG-CODE-001"
version = 3
severity = "warning"
title = "An hreflang code is not one that search engines accept"
why = """
They take an ISO 639-1 language, then an optional script and ISO 3166-1 region, or `x-default`. `en_US`,
`en-UK` and `es-419` have no effect."""
fix = "Use a code such as `de`, `en-GB` or `zh-Hant`."
*/
WITH codes AS (
    SELECT code, regexp_extract(lower(code), '^([a-z]{2})(?:-([a-z]{4}))?(?:-([a-z]{2}))?$', ['language', 'script', 'region']) AS part
    FROM (SELECT DISTINCT code FROM hreflang)
), wrong AS (
    SELECT code
    FROM codes
    WHERE lower(code) <> 'x-default' AND NOT (
        part.language IN (SELECT code FROM iso_codes WHERE kind = 'language')
        AND (part.script = '' OR part.script IN (SELECT code FROM iso_codes WHERE kind = 'script'))
        AND (part.region = '' OR part.region IN (SELECT code FROM iso_codes WHERE kind = 'region'))
    )
)
SELECT
    url, lower(code) AS key, 'Search engines do not accept the code "' || code || '"' AS message,
    'declared' AS role, source, h.file AS source_file, line
FROM hreflang h JOIN wrong USING (code) JOIN pages USING (url)
WHERE indexable
