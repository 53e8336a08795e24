-- Each URL of the baseline, and where the candidate has it. The two differ after a move to a new origin.
CREATE MACRO old_urls(old := 'baseline', new := 'candidate') AS TABLE
SELECT
    url,  -- The URL in the baseline.
    CASE
        WHEN starts_with(was.site, origin || '/') AND NOT list_contains(now.allowed_origins, origin)
        THEN regexp_extract(now.site, $ORIGIN) || url[len(origin) + 1:]
        ELSE url
    END AS here,  -- The URL that the candidate has for it.
    regexp_replace(split_part(here, '?', 1), $STEM_SUFFIX, '') AS stem,  -- The stem of that URL.
    noindex AND now.noindex_ignored AS may_keep_noindex  -- It had noindex, which would not show in a candidate whose every page has one.
FROM query_table(old || '.urls'), query_table(old || '.scan') was, query_table(new || '.scan') now
