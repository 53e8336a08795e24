-- The canonical that counts for a page.
CREATE TABLE canonicals AS
WITH RECURSIVE declared AS (
    SELECT c.*, pages.noindex, target.page AS target_page, target.canonicalized AS leads_on
    FROM work.canonicals c JOIN pages USING (url) JOIN derived.urls target ON target.url = c.target
), jumps AS (
    -- Each round doubles the distance. Whatever is still landed on after a million steps lies on a cycle.
    SELECT url, target_page, 0 AS round FROM declared WHERE target <> url AND leads_on
    UNION ALL
    SELECT a.url, b.target_page, a.round + 1 FROM jumps a JOIN jumps b ON b.url = a.target_page WHERE a.round < 20
)
SELECT
    url,  -- The page.
    target,  -- The URL that it names.
    artifact,  -- html or header.
    file,  -- The file that holds it.
    line,  -- Its line in that file.
    url IN (SELECT target_page FROM jumps WHERE round = 20) AS in_cycle,  -- Following canonicals leads back to this page.
    written,  -- The address as it is written.
    NOT noindex AS has_effect  -- The page has no noindex, which would leave its canonical without effect.
FROM declared
