/*
id = "CC-DIFF-LOSS-TARGET"
version = 2
severity = "warning"
title = "A document, a redirect, a feed or a sitemap no longer works"
kind = "diff"
loses_url = true
evidence = ["answer"]
why = """
Other sites and bookmarks still link to a PDF or to an old URL after your own site has stopped doing so.
Feed readers and search engines go on asking for a feed or a sitemap."""
fix = "Restore the file or the redirect. List intended removals in `allow_lost`."
*/
WITH targets AS (
    SELECT t.*, here, stem
    FROM baseline.kept_targets t JOIN candidate.old_urls() USING (url)
    WHERE NOT coalesce(regexp_full_match(url, getvariable('allow_lost')::VARCHAR), false)
      AND NOT (kind = 'sitemap' AND (SELECT sitemaps_withheld FROM candidate.scan))
), lost AS (
    SELECT t.url, kind, if(outcome = 'redirect', 'redirects to ' || final_url || ', which is dead', answer) AS detail
    FROM targets t JOIN candidate.urls now ON now.url = here
    WHERE final_missing OR final_outcome = 'loop'
    UNION ALL
    SELECT t.url, kind, detail FROM targets t JOIN candidate.sitemaps now ON now.url = here WHERE state = 'absent'
    UNION ALL
    -- Every scan asks for these names, and records only what it finds.
    SELECT url, kind, 'is not found' FROM targets, candidate.scan
    WHERE kind = 'sitemap' AND mode = 'live' AND regexp_full_match(here[len(site) + 1:], 'sitemap([-_]index)?\.xml')
      AND NOT EXISTS (FROM candidate.sitemaps) AND here NOT IN (SELECT url FROM candidate.urls)
    UNION ALL
    -- A scan without --baseline did not ask for it, but has seen every file and every rule of the build.
    SELECT url, kind, 'is not in the build'
    FROM targets t, candidate.scan
    WHERE mode = 'directory' AND path_prefix IS NULL AND starts_with(here, site)
      AND 'files' NOT IN (SELECT need FROM candidate.unmet_needs)
      AND t.stem NOT IN (SELECT stem FROM candidate.urls)
      AND coalesce(t.file, try(url_decode(here[len(site) + 1:]))) NOT IN (FROM candidate.build_files)
      AND url NOT IN (SELECT url FROM candidate.host_answers())
)
SELECT url, 'Was a working ' || kind || ', and now ' || detail AS message, kind AS loss FROM lost
