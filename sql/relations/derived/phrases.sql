-- A sample of the phrases of each indexable page, each with its part of that sample.
CREATE VIEW derived.phrases AS
SELECT url, unnest(phrases) AS phrase, 1 / len(phrases) AS share
FROM (
    SELECT url, string_split(phrase_hashes, ' ') AS phrases
    FROM derived.sources s JOIN derived.urls u ON u.id = source_id JOIN facts.documents d ON d.id = s.document_id
    WHERE word_count >= 20 AND u.excluded_by IS NULL
)
