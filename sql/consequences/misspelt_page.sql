-- A page seems unlisted or unlinked because the sitemap or the links name it by a wrong address.
SELECT f.id, wrong.id AS leader
FROM verdict.faults f JOIN (SELECT w.id, w.rule_id, u.page FROM verdict.faults w JOIN urls u ON u.url = coalesce(w.meant, w.evidence ->> 'canonical')) wrong USING (page)
WHERE (f.rule_id = 'CC-SITEMAP-COVERAGE-001' AND wrong.rule_id ^@ 'CC-SITEMAP-INDEXABILITY-')
   OR (f.rule_id IN ('CC-ORPHAN-001', 'CC-SITEMAP-COVERAGE-002') AND wrong.rule_id ^@ 'CC-LINK-')
