-- The rows that one rule gave during the scan. They stand in for a diff rule whose baseline is no longer at hand.
INSERT INTO verdict.rule_rows BY NAME
SELECT
    rule, f.url, key, message, phrase, replacement, safe, nullif(stable_url, f.url) AS stable_url, evidence, -f.rowid AS weight,
    p.url AS source, file AS source_file, line, role, note AS source_note, written, true AS is_place
FROM findings f JOIN verdict.rules USING (rule_id) LEFT JOIN finding_places p USING (fingerprint)
WHERE rule_id = getvariable('rule_id')
