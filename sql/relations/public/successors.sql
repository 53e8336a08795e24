-- The pages that resemble each page which left its URL, by title, headings, slug, anchors, link texts and content.
CREATE MACRO successors(old := 'baseline', new := 'candidate') AS TABLE
WITH before AS (
    SELECT p.*, here FROM query_table(old || '.pages') p JOIN old_urls(old := old, new := new) USING (url) WHERE indexable
), after AS (
    SELECT *, url NOT IN (SELECT here FROM before) AS is_gained FROM query_table(new || '.pages')
    WHERE indexable AND url NOT IN (SELECT here FROM old_urls(old := old, new := new) WHERE may_keep_noindex)
), departed AS (
    SELECT b.*, final.page AS redirected_to
    FROM before b
    LEFT JOIN query_table(new || '.urls') first ON first.url = here
    LEFT JOIN query_table(new || '.urls') final ON final.url = first.final_url
    WHERE first.page IS NULL
), compared AS (
    SELECT row_number() OVER () AS id, * FROM (
        SELECT true AS is_old, url, title, description, content_hash, word_count, false AS is_gained FROM departed
        UNION ALL
        SELECT false, url, title, description, content_hash, word_count, is_gained FROM after
        WHERE (is_gained AND EXISTS (FROM departed)) OR url IN (SELECT redirected_to FROM departed)
    )
), texts AS (
    SELECT id, title AS text, 3 AS weight FROM compared
    UNION ALL SELECT id, description, 1 FROM compared
    UNION ALL SELECT id, regexp_replace(url, $ORIGIN || '|(index)?\.\w+$', '', 'g'), 2 FROM compared
    UNION ALL
    SELECT id, text, CASE level WHEN 1 THEN 3 ELSE 2 END FROM (
        SELECT true AS is_old, url, text, level FROM query_table(old || '.headings')
        UNION ALL SELECT false, url, text, level FROM query_table(new || '.headings')
    ) JOIN compared USING (is_old, url)
    UNION ALL
    SELECT DISTINCT id, text, 1 FROM (
        SELECT true AS is_old, url, name AS text FROM query_table(old || '.anchors')
        UNION ALL SELECT false, url, name FROM query_table(new || '.anchors')
        UNION ALL SELECT true, source, text FROM query_table(old || '.edges') WHERE region = 'main'
        UNION ALL SELECT false, source, text FROM query_table(new || '.edges') WHERE region = 'main'
    ) JOIN compared USING (is_old, url)
), counted AS (
    SELECT id, hash(word) AS term, ln(1 + sum(weight)) AS frequency
    FROM (
        -- Words; names such as `1.7.9` or `os.path`; and the whole text.
        SELECT id, weight, unnest(
            regexp_extract_all(lower(text), '[\p{L}\p{N}\p{M}]+')
            || regexp_extract_all(lower(text), '\w+(?:[.-]\w+)+|\w+_\w+') || [lower(text)]
        ) AS word
        FROM texts
    )
    GROUP BY ALL
), weighted AS (
    -- A word counts for more the fewer pages have it.
    SELECT id, term, count(*) OVER (PARTITION BY term) AS holders,
        frequency * ln(1 + (SELECT count(*) FROM compared) / holders) AS weight
    FROM counted
), vectors AS (
    SELECT id, is_old, term, holders, weight / sqrt(sum(weight * weight) OVER (PARTITION BY id)) AS weight
    FROM weighted JOIN compared USING (id)
), own_phrases AS (
    SELECT phrase, min(url) AS url, min(share) AS share
    FROM query_table(old || '.derived.phrases')
    WHERE phrase IN (SELECT phrase FROM query_table(old || '.derived.phrases') WHERE url IN (SELECT url FROM departed))
    GROUP BY phrase HAVING count(*) = 1
    -- Where other pages have most of a page's phrases, the rest may be a template's too.
    QUALIFY sum(min(share)) OVER (PARTITION BY min(url)) >= 0.4
), inherited_phrases AS (
    SELECT phrase, min(url) AS url FROM query_table(new || '.derived.phrases')
    WHERE phrase IN (SELECT phrase FROM own_phrases)
    GROUP BY phrase HAVING count(*) = 1
), kept_phrases AS (
    -- An edited text keeps many of its phrases. Unrelated texts share one or two by chance.
    SELECT a.id AS old_id, b.id AS new_id, sum(share) AS phrase_score
    FROM own_phrases earlier JOIN inherited_phrases later USING (phrase)
    JOIN compared a ON a.url = earlier.url AND a.is_old JOIN compared b ON b.url = later.url AND NOT b.is_old
    GROUP BY ALL HAVING phrase_score >= 0.25
), shares AS (
    -- Words that many pages have are left out, since pairing on them would take the square of the time.
    SELECT a.id AS old_id, b.id AS new_id, a.weight * b.weight AS share
    FROM (FROM vectors WHERE is_old AND holders <= 40) a JOIN (FROM vectors WHERE NOT is_old AND holders <= 40) b USING (term)
    UNION ALL
    SELECT a.id, b.id, 1
    FROM (FROM compared WHERE word_count > 0 QUALIFY count(*) OVER (PARTITION BY content_hash) = 2) a
    JOIN compared b ON b.content_hash = a.content_hash AND a.is_old AND NOT b.is_old
    UNION ALL
    FROM kept_phrases
), scored AS (
    SELECT old_id, new_id, round(sum(share), 6) AS score FROM shares GROUP BY ALL
), rivalled AS (
    SELECT *,
        max(score, 2) OVER (PARTITION BY old_id) AS best_of_old,
        max(score, 2) OVER (PARTITION BY new_id) AS best_of_new
    FROM scored WHERE score >= 0.05
)
SELECT
    a.url,  -- The page in the baseline.
    b.url AS successor,  -- A page of the candidate.
    score,  -- Their likeness from 0 to 1, plus up to 2 for main content that only these two have.
    coalesce(phrase_score, 0) AS phrase_score,  -- The part of the score that comes from shared phrases of the main content.
    b.is_gained AND score >= 0.2 AND score > 1.15 * greatest(coalesce(best_of_old[2], 0), coalesce(best_of_new[2], 0)) AS is_clear  -- The successor is new, each is the other's best match, and no other comes close.
FROM rivalled JOIN compared a ON a.id = old_id JOIN compared b ON b.id = new_id LEFT JOIN kept_phrases USING (old_id, new_id)
