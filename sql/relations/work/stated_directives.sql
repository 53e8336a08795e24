-- Each directive of a URL for the scan's crawler, and whether --ignore-sitewide-noindex sets it aside.
CREATE TABLE work.stated_directives AS
WITH numbered AS (
    SELECT * EXCLUDE (position), row_number() OVER (PARTITION BY document_id, url_id, agent, directive ORDER BY position, line) AS repetition
    FROM derived.document_directives
    WHERE agent IN ('*', (SELECT robots_agent FROM facts.scan))
), held AS (
    SELECT url, outcome, d.* REPLACE (a.file AS file) FROM numbered d JOIN work.answers a USING (document_id)
    UNION
    -- Restrictions add up, so those of the HTML stay after rendering.
    SELECT url, outcome, d.* REPLACE (a.file AS file, x.document_id AS document_id)
    FROM numbered d JOIN facts.renderings x ON raw_document_id = d.document_id JOIN work.answers a ON a.id = x.url_id
    WHERE x.document_id IS NOT NULL
    UNION ALL
    SELECT url, outcome, d.* FROM numbered d JOIN work.answers a ON a.id = d.url_id
), closing AS (
    SELECT *, directive IN ('noindex', 'nofollow', 'none') AS closes FROM held
), sitewide AS (
    -- A page that says it a second time has a reason of its own.
    SELECT artifact, agent, directive, repetition, true AS is_sitewide
    FROM closing, facts.scan
    WHERE ignore_sitewide_noindex AND closes AND outcome = 'page'
    GROUP BY ALL
    HAVING count(DISTINCT url) = (SELECT count(*) FROM work.answers WHERE outcome = 'page')
)
SELECT url, artifact, agent, directive, value, until, file, line, coalesce(is_sitewide, false) AS is_sitewide
FROM closing LEFT JOIN sitewide USING (artifact, agent, directive, repetition), facts.scan
WHERE NOT (ignore_preview_noindex AND artifact = 'header' AND closes)
