-- The pages that only show more of a list: its later pages, and the archives of dates.
CREATE TABLE work.list_pages AS
WITH pages AS (
    SELECT id, url, stem FROM derived.urls WHERE url = page
), months AS (
    SELECT url, regexp_extract(stem, '^(.*/(?:19|20)\d\d)/(?:0?[1-9]|1[0-2])(?:/[0-3]?\d)?$', 1) AS year FROM pages WHERE year <> ''
), pager_links AS MATERIALIZED (
    -- Links to such pages as /blog/2/ or /index2.html. A bare number may also name a product, and rel=next also joins
    -- chapters, so it takes both, or a link that says the number.
    -- Materialised, or the planner would first pair every two numbered pages of a folder.
    SELECT source_id, later.url, later.stem
    FROM derived.links JOIN derived.urls named ON named.id = target_id JOIN pages later ON later.url = named.page
    WHERE regexp_matches(later.stem, '/(p/?|index)?\d{1,4}$')
      AND (usage = 'next' OR contains(rel, 'next') OR regexp_replace(text, '(?i)^page ', '') = regexp_extract(later.stem, '\d+$'))
)
SELECT url FROM pages
WHERE regexp_matches(stem, $LATER_PAGE) OR regexp_matches(stem, '/comment-page-\d+$')
   -- Jekyll's /page2/ has no first of its kind, as numbered pages of a text do.
   OR (regexp_matches(url, '/page[_-]?\d+/$') AND regexp_replace(stem, '\d+$', '1') NOT IN (SELECT stem FROM pages))
   OR regexp_matches(url, '[?&]([\w-]+[_-])?(page|paged|pg|offset|start)=\d+(&|$)|[?&]m=\d{4,8}$')
UNION
SELECT pager_links.url
FROM pager_links JOIN pages earlier ON earlier.id = source_id
WHERE regexp_replace(pager_links.stem, '/(p/?|index)?\d+$', '') = regexp_replace(earlier.stem, '/(p/?|index)?\d+$', '')
UNION
SELECT url FROM months
UNION
SELECT url FROM pages WHERE stem IN (SELECT year FROM months)
