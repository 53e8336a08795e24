-- Indexable pages with the same structure and subheadings, and nearly the same number of words.
WITH outlined AS (
    SELECT url, structure_hash, word_count, list(text ORDER BY position) FILTER (level > 1) AS subheadings
    FROM pages LEFT JOIN headings USING (url)
    WHERE indexable AND word_count >= 20
    GROUP BY url, structure_hash, word_count
), stepped AS (
    SELECT *, word_count > 1.02 * lag(word_count, 1, 0) OVER (PARTITION BY structure_hash, subheadings ORDER BY word_count, url) AS is_apart
    FROM outlined
), grouped AS (
    SELECT *, sum(is_apart::INTEGER) OVER (PARTITION BY structure_hash, subheadings ORDER BY word_count, url) AS number FROM stepped
)
SELECT count(*) AS pages, min(word_count) AS fewest_words, max(word_count) AS most_words, list(url ORDER BY url) AS urls
FROM grouped
GROUP BY structure_hash, subheadings, number
HAVING count(*) > 1
ORDER BY pages DESC, urls
