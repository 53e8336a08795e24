-- A page seems unlisted or unlinked because the sitemap or the links name it by a wrong address.
WITH wrong AS (
    SELECT id, rule_id, u.page FROM verdict.faults JOIN urls u ON u.url = coalesce(meant, evidence ->> 'canonical')
)
SELECT f.id, wrong.id AS leader
FROM (FROM verdict.faults WHERE rule_id IN ('CC-SITEMAP-COVERAGE-001', 'CC-SITEMAP-COVERAGE-002', 'CC-ORPHAN-001')) f JOIN wrong USING (page)
WHERE wrong.rule_id ^@ if(f.rule_id = 'CC-SITEMAP-COVERAGE-001', 'CC-SITEMAP-INDEXABILITY-', 'CC-LINK-')
