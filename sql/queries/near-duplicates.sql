-- Groups of indexable pages of about one length, whose first 1,000 characters have mostly the same phrases.
WITH sampled AS (
    SELECT url, word_count, list(phrase) AS phrases FROM derived.phrases JOIN pages USING (url) GROUP BY ALL
), candidates AS (
    -- Each page is held only against the first page with each of its phrases, since all pairs would take too long.
    SELECT DISTINCT url, min(url) OVER (PARTITION BY phrase) AS first_url FROM derived.phrases
), grouped AS (
    SELECT page.url, page.word_count, coalesce(min(first.url), page.url) AS leader
    FROM sampled page JOIN candidates USING (url)
    LEFT JOIN sampled first ON first.url = first_url
        AND len(list_intersect(page.phrases, first.phrases)) >= 0.7 * least(len(page.phrases), len(first.phrases))
        AND abs(page.word_count - first.word_count) <= 0.2 * page.word_count
    GROUP BY page.url, page.word_count
)
SELECT count(*) AS pages, min(word_count) AS fewest_words, max(word_count) AS most_words, list(url ORDER BY url) AS urls
FROM grouped
GROUP BY leader
HAVING count(*) > 1
ORDER BY pages DESC, urls
