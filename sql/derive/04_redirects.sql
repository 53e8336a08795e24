-- Each redirect, followed to its end.
CREATE TABLE work.chains AS
WITH RECURSIVE walk AS (
    SELECT url, [url] AS chain, target AS final_url, permanent, via = 'http' AND location_fragment IS NULL AS keeps_fragment
    FROM work.hops
    UNION ALL
    SELECT
        w.url, list_append(chain, final_url), h.target, w.permanent AND h.permanent,
        keeps_fragment AND via = 'http' AND location_fragment IS NULL
    FROM walk w JOIN work.hops h ON h.url = final_url
    WHERE NOT list_contains(chain, final_url) AND len(chain) <= 20
)
SELECT *, len(chain) AS hops, list_contains(chain, final_url) AS loops
FROM walk
QUALIFY row_number() OVER (PARTITION BY url ORDER BY len(chain) DESC) = 1;

CREATE TABLE redirects AS
WITH named AS (
    SELECT url FROM work.answers
    WHERE listed OR id IN (SELECT target_id FROM work.targets UNION ALL SELECT entry_id FROM facts.scan)
    UNION
    SELECT target FROM declarations WHERE in_head
), candidates AS (
    SELECT
        c.*,
        coalesce(elected, url) AS stub,
        named.url IS NOT NULL AS is_named,
        -- A stub is a file of the build, however it was found.
        guessed AND NOT is_named AND status <> 200 AS is_guess
    FROM work.chains c JOIN work.answers USING (url) LEFT JOIN work.spellings USING (url) LEFT JOIN named USING (url)
), entered AS (
    SELECT
        *,
        is_named OR url IN (SELECT unnest(chain[2:]) FROM candidates WHERE NOT is_guess) AS is_met
    FROM candidates
), starts AS (
    -- A stub that nothing leads to starts one chain, however many spellings it has.
    SELECT url, chain FROM entered
    QUALIFY is_named OR (url = stub AND NOT is_guess AND NOT bool_or(is_met) OVER (PARTITION BY stub))
)
SELECT
    url, h.target, via, c.permanent, hops, chain, final_url, loops,
    url IN (SELECT url FROM starts)
        -- A cycle that nothing enters starts at its first URL.
        OR (NOT is_guess AND url = list_min(chain) AND (final_url = url OR (hops > 20 AND is_met))
            AND url NOT IN (SELECT unnest(chain) FROM starts)) AS is_start,
    file, line
FROM entered c JOIN work.hops h USING (url);

CREATE VIEW redirect_hops AS
SELECT start.url, hop.url AS source, hop.file AS source_file, hop.line, 'redirects to ' || hop.target AS source_note
FROM (SELECT url, unnest(chain) AS step FROM redirects WHERE is_start) start
JOIN redirects hop ON hop.url = step;
