-- A scan keeps its findings and their causes in its snapshot.
INSERT INTO candidate.main.findings BY NAME
SELECT * EXCLUDE (id, position, is_excluded, address) FROM verdict.findings LEFT JOIN verdict.caused USING (id)
WHERE NOT is_excluded ORDER BY position;

INSERT INTO candidate.main.causes BY NAME
SELECT * EXCLUDE (position) FROM verdict.causes ORDER BY position;

INSERT INTO candidate.main.finding_places BY NAME
SELECT fingerprint, role, p.url, file, line, edit_file, edit_line, note, written
FROM verdict.places p JOIN verdict.findings USING (id)
WHERE NOT is_excluded
ORDER BY position, is_observed, rank
