-- A URL that links should not name, and what to write in its place.
CREATE TABLE replacements AS
WITH redirected AS (
    SELECT
        r.url, r.final_url || coalesce('#' || nullif(final_fragment, ''), '') AS replacement,
        final.outcome IN ('page', 'file') AND final.origin = start.origin
            -- A query that is not passed on may have chosen the target. A redirect page cannot see it.
            AND (contains(split_part(r.final_url, '?', 2), split_part(r.url, '?', 2)) OR (via = 'refresh' AND NOT contains(r.final_url, '?'))) AS safe
    FROM redirects r JOIN derived.urls start USING (url) JOIN derived.urls final ON final.url = r.final_url, scan
    WHERE r.permanent AND NOT loops AND final.outcome IN ('page', 'file', 'outside')
      -- A page that is gone is often sent home.
      AND (final.page IS DISTINCT FROM entry_page OR final.stem = start.stem)
      -- A host may answer in lower case for a file that has capitals. The link is then right as it is.
      AND NOT (lower(start.stem) = lower(final.stem) AND start.stem <> final.stem AND coalesce(final.file <> lower(final.file), true))
      -- An alias is meant to follow the releases.
      AND list_has_all(string_split(final.stem, '/'), list_intersect(string_split(start.stem, '/'), ['latest', 'stable', 'current']))
), on_site AS (
    FROM redirected
    UNION ALL
    SELECT url, suggestion, is_certain FROM near_misses JOIN derived.urls USING (url) WHERE missing AND suggestion IS NOT NULL
)
SELECT
    url,  -- The URL, which redirects permanently, is missing, lacks the base path, or is on the http or www twin of the site.
    replacement,  -- The URL to write.
    safe  -- It is certain, and no guess.
FROM on_site
UNION ALL
SELECT
    u.url, coalesce(further.replacement, u.counterpart),
    u.reason = 'twin_origin' AND coalesce(further.safe, meant.outcome IN ('page', 'file'), false)
FROM derived.urls u LEFT JOIN derived.urls meant ON meant.url = u.counterpart LEFT JOIN on_site further ON further.url = u.counterpart
WHERE u.counterpart IS NOT NULL AND (u.reason = 'twin_origin' OR (u.reason = 'outside_base_path' AND meant.final_outcome IN ('page', 'file')))
