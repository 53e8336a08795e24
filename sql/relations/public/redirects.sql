-- A URL that redirects.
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
        guessed AND NOT is_named AND NOT is_success AS is_guess
    FROM work.chains c JOIN work.answers USING (url) LEFT JOIN work.spellings USING (url) LEFT JOIN named USING (url)
), entered AS (
    SELECT
        *,
        is_named OR url IN (SELECT unnest(chain[2:]) FROM candidates WHERE NOT is_guess) AS is_met
    FROM candidates
), entrances AS (
    -- A stub that nothing leads to starts one chain, however many URL variants it has.
    SELECT url, chain FROM entered
    QUALIFY is_named OR (url = stub AND NOT is_guess AND NOT bool_or(is_met) OVER (PARTITION BY stub))
), starts AS (
    FROM entrances
    UNION
    -- A cycle that nothing enters starts at its first URL.
    SELECT url, chain FROM entered
    WHERE NOT is_guess AND url = list_min(chain) AND (final_url = url OR (hops > $REDIRECT_HOPS AND is_met))
      AND url NOT IN (SELECT unnest(chain) FROM entrances)
)
SELECT
    url,  -- The redirecting URL.
    h.target,  -- Its next hop.
    via,  -- http or refresh.
    c.permanent,  -- Every hop from here on is permanent.
    hops,  -- How many hops follow from here. Counting stops at 21.
    chain,  -- The redirecting URLs from here on, in order.
    final_url,  -- Where the chain ends, or where it closes a loop.
    loops,  -- The chain contains a loop.
    url IN (SELECT url FROM starts) AS is_start,  -- A chain is entered here.
    file,  -- The redirect page, or the file of the host's rule.
    line,  -- The line in that file.
    hops > $CRAWLER_HOPS AS too_long,  -- It takes more hops than Googlebot follows.
    location_fragment AS target_fragment,  -- The fragment of its next hop, without #.
    written AS written_target,  -- A refresh's address as it is written.
    url IN (SELECT unnest(chain) FROM starts) AS is_used,  -- It is on a chain that is entered, and is no mere URL variant or guess.
    final_fragment  -- The fragment that the chain adds to final_url, without #.
FROM entered c JOIN work.hops h USING (url)
