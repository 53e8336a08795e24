-- The rendered documents that show a visitor next to nothing, or an error in place of their content.
CREATE TABLE work.breakdowns AS
WITH heading_words AS (
    SELECT document_id, sum(len(string_split(text, ' '))) AS words
    FROM facts.headings SEMI JOIN facts.renderings USING (document_id) GROUP BY ALL
), observed AS (
    SELECT DISTINCT
        x.document_id, script_error, has_controls,
        coalesce(failed_request, 'a script fails: ' || coalesce(script_error, logged_error)) AS cause,
        -- What the scan itself withheld may be the reason, unless the site failed a request too.
        refused IS NOT NULL AND failed_request IS NULL AS was_refused,
        -- A spinner or a cookie button is no content once a script has crashed.
        has_visuals AND script_error IS NULL AS shows_something,
        x.document_id IN (FROM work.shells) AS is_shell,
        now.word_count, now.bare_words = 0 AS has_no_text,
        now.word_count < 10 AND len(string_split(opening_words, ' ')) < 10 AS has_few_words,
        now.word_count <= coalesce(words, 0) AS has_only_headings,
        regexp_matches(opening_words, '(?i)\bloading\b|please wait') AS says_loading,
        now.content_hash <> was.content_hash AND regexp_matches(opening_words, '(?i)^(500|oops)\b|^error(:|$)'
            || '|\b(application|unexpected|internal|server) error\b|something went wrong|error (has )?occurred'
            || '|(could ?n.t|failed to|unable to) load') AS says_error,
        was.word_count < 10 AS had_no_content,
        was.word_count >= 10 AND NOT list_has_any(string_split(was.phrase_hashes, ' '), string_split(now.phrase_hashes, ' ')) AS lost_content
    FROM facts.renderings x
    JOIN facts.documents now ON now.id = x.document_id
    JOIN facts.documents was ON was.id = raw_document_id
    LEFT JOIN heading_words h ON h.document_id = x.document_id
    WHERE now.word_count < 200
      AND x.document_id NOT IN (SELECT document_id FROM facts.declarations WHERE kind = 'refresh' AND document_id IS NOT NULL)
), judged AS (
    SELECT *, CASE
        WHEN says_error AND (lost_content OR (had_no_content AND cause IS NOT NULL)) THEN 'shows an error screen'
        WHEN has_controls THEN NULL
        WHEN has_few_words AND says_loading AND cause IS NOT NULL THEN 'stays empty'
        WHEN shows_something THEN NULL
        WHEN has_few_words AND (is_shell OR has_only_headings) AND cause IS NOT NULL THEN 'stays empty'
        WHEN is_shell AND has_no_text THEN 'stays empty'
        WHEN lost_content AND word_count < 30 AND cause LIKE 'a script fails%' THEN 'shows an error screen'
    END AS symptom
    FROM observed
)
SELECT
    document_id, symptom, cause, script_error,
    was_refused AND (symptom IS NOT NULL OR is_shell OR (has_few_words AND says_loading)) AS is_unverified
FROM judged
-- Without a symptom, such a page is only in doubt.
WHERE symptom IS NOT NULL OR is_shell
   OR (word_count < 10 AND (says_loading OR (NOT has_controls AND (word_count = 0 OR was_refused OR cause IS NOT NULL))))
