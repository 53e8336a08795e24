-- The rendered documents that show a visitor nothing, or an error in place of their content.
CREATE TABLE work.breakdowns AS
WITH short AS (
    SELECT DISTINCT
        document_id, refused, script_error, has_controls, has_picture, opening_words, now.word_count,
        coalesce(failed_request, 'a script fails: ' || coalesce(script_error, logged_error)) AS cause,
        document_id IN (FROM work.shells) AS is_shell, raw_document_id IN (FROM work.sparse) AS raw_was_sparse,
        was.word_count >= 10 AND NOT list_has_any(string_split(was.phrase_hashes, ' '), string_split(now.phrase_hashes, ' ')) AS lost_content,
        regexp_matches(opening_words, '(?i)^(500|error|oops)\b|\b(application|unexpected|internal|server) error\b'
            || '|something went wrong|error (has )?occurred|(could ?n.t|failed to|unable to) load') AS says_error
    FROM facts.renderings
    JOIN facts.documents now ON now.id = document_id
    JOIN facts.documents was ON was.id = raw_document_id
    WHERE now.word_count < 200 AND document_id NOT IN (SELECT document_id FROM facts.declarations WHERE kind = 'refresh' AND document_id IS NOT NULL)
), heading_words AS (
    SELECT document_id, sum(len(string_split(text, ' '))) AS words FROM facts.headings SEMI JOIN short USING (document_id) GROUP BY ALL
), judged AS (
    SELECT
        *,
        -- At most a heading, or a word that asks for patience.
        word_count < 10 AND (is_shell OR word_count <= coalesce(words, 0) OR regexp_matches(opening_words, '(?i)\bloading\b|please wait'))
            AS is_placeholder,
        CASE
            WHEN says_error AND (lost_content OR (cause IS NOT NULL AND raw_was_sparse AND word_count < 50)) THEN 'shows an error screen'
            WHEN has_controls THEN NULL
            WHEN is_placeholder AND cause IS NOT NULL THEN 'stays empty'
            WHEN word_count = 0 AND NOT has_picture THEN 'stays empty'
            WHEN lost_content AND cause LIKE 'a script fails%' AND word_count < 30 THEN 'shows an error screen'
        END AS symptom
    FROM short LEFT JOIN heading_words USING (document_id)
)
SELECT
    document_id, symptom, cause, script_error,
    -- What the scan itself withheld may be the reason, so such a page is not accused.
    refused IS NOT NULL AS was_refused,
    is_shell OR lost_content OR word_count = 0 AS is_unusable
FROM judged
WHERE symptom IS NOT NULL OR (is_shell AND refused IS NOT NULL)
