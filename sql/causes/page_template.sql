-- Most pages of a segment have the same finding, so it comes from their template or from a setting.
WITH worded AS (
    SELECT
        id, rule_id, url, advice, segment,
        -- Numbers aside, and the page's own address in any language.
        regexp_replace(message, '[a-z]+://\S+|[\d,]+', '', 'g') || list_filter(
            list_transform(regexp_extract_all(message, '[a-z]+://[^\s,]+'), lambda named: verdict.in_any_edition(verdict.stem_of(named))),
            lambda named: named <> verdict.in_any_edition(verdict.stem_of(url))
        )::VARCHAR AS wording
    FROM verdict.faults JOIN (SELECT url, segment FROM pages) USING (url)
    WHERE phrase IS NULL
), sizes AS (
    SELECT segment, count(*) AS size FROM pages GROUP BY segment
), usual AS (
    SELECT *, count(DISTINCT url) OVER (PARTITION BY rule_id, wording, segment) AS affected
    FROM worded JOIN sizes USING (segment)
    QUALIFY 2 * affected >= size
)
SELECT id, rule_id || ' ' || wording AS key, 'For most pages like ' || verdict.quoted(url) || ': ' || advice AS title
FROM usual
-- A small segment shows it only beside a large one.
QUALIFY max(affected) OVER (PARTITION BY rule_id, wording) >= $TEMPLATE_PAGES
