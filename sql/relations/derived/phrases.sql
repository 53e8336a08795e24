-- The sampled phrases that only one indexable page has, each with its part of that page's sample.
-- A page that has most of them in common with others is left out, since the rest may be a template's too.
CREATE VIEW derived.phrases AS
WITH sampled AS (
    SELECT url, unnest(string_split(phrase_hashes, ' ')) AS phrase, 1 / len(string_split(phrase_hashes, ' ')) AS share
    FROM derived.sources s JOIN derived.urls u ON u.id = source_id JOIN facts.documents d ON d.id = s.document_id
    WHERE word_count >= 20 AND u.excluded_by IS NULL
), own AS (
    FROM sampled QUALIFY count(*) OVER (PARTITION BY phrase) = 1
)
FROM own QUALIFY sum(share) OVER (PARTITION BY url) >= 0.4
