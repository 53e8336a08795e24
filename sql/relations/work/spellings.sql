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
        *,
        hash(stem, outcome, title, content_hash, statements) AS sameness,
        coalesce(list_contains(list(DISTINCT canonical) OVER page, url), false) AS is_canonical,
        -- A block on the only variants in use is a block on the page.
        blocked AND url = address AND NOT bool_or(referred AND NOT blocked) OVER page AS is_hidden,
        url = if(regexp_matches(file, '(^|/)index\.html?$') IS FALSE, stem, stem || '/') AS is_plain,
        if(outcome = 'page' AND NOT (is_canonical OR listed OR blocked), link_count, 0) AS votes
    FROM work.answers LEFT JOIN stated USING (document_id)
    WHERE content_hash IS NOT NULL AND outcome IN ('page', 'error_page', 'redirect')
    WINDOW page AS (PARTITION BY hash(stem, outcome, title, content_hash, statements))
), ranked AS (
    SELECT
        id, url, outcome, sameness,
        (NOT is_canonical, NOT listed, NOT is_hidden, url <> address) AS by_signals,
        (NOT is_plain, len(url), url) AS by_form,
        votes
    FROM members
), elections AS (
    SELECT
        sameness,
        arg_min(id, (by_signals, -votes, by_form)) AS elected_id,
        arg_min(url, (by_signals, -votes, by_form)) AS elected,
        arg_min(url, (by_signals, by_form)) AS stable_url
    FROM ranked
    GROUP BY sameness
)
SELECT id, url, outcome, elected, elected_id, stable_url FROM ranked JOIN elections USING (sameness)
