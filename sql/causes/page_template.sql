-- Most pages of a segment have the same finding, so it comes from their template or from a setting.
WITH worded AS (
    SELECT id, rule_id, url, title, advice, segment, regexp_replace(message, '[a-z]+://\S+|[\d,]+', '', 'g') AS wording
    FROM verdict.faults JOIN (SELECT url, segment FROM pages) USING (url)
    WHERE rule_id <> 'CC-DIFF-TEMPLATE-001' AND phrase IS NULL
), sizes AS (
    SELECT segment, count(*) AS size FROM pages GROUP BY segment
)
SELECT id, rule_id || ' ' || wording AS key, 'In the template of pages such as ' || verdict.quoted(url) || ': ' || advice AS title
FROM worded JOIN sizes USING (segment)
QUALIFY count(DISTINCT url) OVER (PARTITION BY rule_id, wording, segment) >= greatest($TEMPLATE_PAGES, size / 2)
