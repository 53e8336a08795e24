-- Which URL variants are one page, and which of them is its URL.
CREATE TABLE work.spellings AS
WITH stated AS (
    -- What a document tells crawlers. A per-request token may change its other bytes.
    SELECT document_id, bit_xor(statement) AS statements
    FROM (
        SELECT document_id, hash(agent, directive, value) AS statement FROM facts.directives
        UNION
        SELECT document_id, hash(kind, coalesce(written, target_id::VARCHAR), in_head)
        FROM facts.declarations WHERE kind <> 'hreflang'
    )
    GROUP BY document_id
), members AS (
    SELECT
        id, url, outcome, canonical, listed, blocked, referred, link_count,
        hash(stem, outcome, title, content_hash, statements) AS sameness,
        url <> address AS has_query,
        url = if(regexp_matches(file, '(^|/)index\.html?$') IS FALSE, stem, stem || '/') AS is_plain
    FROM work.answers LEFT JOIN stated USING (document_id)
    WHERE content_hash IS NOT NULL AND outcome IN ('page', 'error_page', 'redirect')
), signalled AS (
    SELECT
        m.*,
        named.canonical IS NOT NULL AS is_canonical,
        -- A block on the only variants in use is a block on the page.
        blocked AND NOT has_query AND sameness NOT IN (SELECT sameness FROM members WHERE referred AND NOT blocked) AS is_hidden
    FROM members m
    LEFT JOIN (SELECT DISTINCT sameness AS page, canonical FROM members) named ON page = sameness AND named.canonical = url
)
SELECT
    id, url, outcome,
    first(url) OVER by_links AS elected, first(id) OVER by_links AS elected_id, first(url) OVER by_form AS stable_url
FROM signalled
WINDOW by_form AS (
    PARTITION BY sameness ORDER BY is_canonical DESC, listed DESC, is_hidden DESC, has_query, is_plain DESC, len(url), url
), by_links AS (
    PARTITION BY sameness
    ORDER BY
        is_canonical DESC, listed DESC, is_hidden DESC, has_query,
        if(outcome = 'page' AND NOT (is_canonical OR listed OR blocked), link_count, 0) DESC, is_plain DESC, len(url), url
)
