-- Something that the scan could not check.
CREATE TABLE gaps AS
SELECT
    subject,  -- What was not checked.
    reason  -- Why not.
FROM facts.gaps
UNION ALL
SELECT url, 'it ' || flaw || ', so its links were not read' FROM work.answers WHERE flaw IS NOT NULL
UNION ALL
SELECT url, detail FROM sitemaps WHERE state = 'unread'
UNION ALL
SELECT 'the public address', site || if(site_from = 'default', ' stands in for it', ' was read from the ' || site_from)
    || ' and went unchecked; name it with --public-origin'
FROM scan WHERE mode = 'directory' AND site_from <> 'flag'
UNION ALL
SELECT count(*) || if(count(*) = 1, ' URL', ' URLs') || ', such as ' || min(url)[:200], explanation
FROM work.unread
GROUP BY explanation
