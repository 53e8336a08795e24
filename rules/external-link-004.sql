/*
id = "CC-EXTERNAL-LINK-004"
version = 1
severity = "info"
title = "An external page has moved"
needs = ["external", "external_pages"]
markdown = true
exclude_sources = true
why = """
The URL redirects permanently, with 301 or 308. The link works for as long as the other site keeps that redirect."""
fix = "Link to the new address. `fix --unsafe` writes it."
*/
SELECT
    x.url, 'The URL has moved permanently to ' || moved_to AS message,
    moved_to || coalesce('#' || if(moved_to = final_url, final_fragment, NULL), '') AS replacement, false AS safe,
    'declared' AS role, source, e.file AS source_file, line, written,
    if(kind = 'link', 'link "' || text || '"', coalesce(usage, kind)) AS source_note
FROM external_links x ANTI JOIN external_losses USING (url) JOIN edges e ON e.target = x.url
WHERE state = 'ok' AND moved_to <> x.url AND x.final_url <> x.url
  AND NOT is_behind_login
  -- An alias is meant to follow the releases, and a signed URL expires.
  AND list_has_all(string_split(moved_to, '/'), list_intersect(string_split(x.url, '/'), ['latest', 'stable', 'current']))
  AND NOT regexp_matches(moved_to, '(?i)[?&][\w-]*(signature|expires|token|sig)=')
