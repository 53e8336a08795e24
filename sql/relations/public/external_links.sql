-- A URL on another site that --external asked for.
CREATE TABLE external_links AS
WITH tries AS (
    SELECT *, count_if(is_absent) OVER (PARTITION BY url_id) AS absences
    FROM facts.external
    QUALIFY position = max(position) OVER (PARTITION BY url_id)
)
SELECT
    url,  -- The URL, without a fragment.
    CASE
        WHEN failure IS NULL AND error IS NULL AND status < 400 THEN 'ok'
        WHEN absences >= 2 THEN 'gone'
        WHEN failure IN ('private_address', 'excluded', 'secret') THEN 'refused'
        ELSE 'unverified'
    END AS state,  -- ok; gone on two tries; unverified; or refused, if it leads to a private or excluded address, or contains a secret.
    status,  -- The status at the end of its redirects.
    final_url,  -- Where its redirects end.
    failure,  -- no_such_host, bot_wall, given_up, private_address, excluded, secret, or a failure as in links.problem.
    if(final_url <> url, 'redirects to ' || final_url || ', which ', '')
        || coalesce(error, 'returns ' || status) AS answer,  -- Its last response in words.
    make_timestamp((checked_at * 1e6)::BIGINT) AS checked_at,  -- When it was asked for, in UTC. A good answer may be from an earlier scan.
    final_fragment,  -- The fragment that its redirects add, without #.
    moved_to,  -- Where it redirects permanently, before any temporary redirect.
    regexp_matches(split_part(final_url, '?', 1), $LOGIN_PATH) AND NOT regexp_matches(url, $LOGIN_PATH)
        AS is_behind_login,  -- It redirects to what looks like a login page.
    title,  -- The <title> of the page where it ends.
    heading,  -- The first h1 at the start of that page.
    word_count  -- The words of the main content at its start.
FROM tries JOIN facts.urls ON id = url_id
