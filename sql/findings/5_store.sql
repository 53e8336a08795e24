-- A scan keeps its findings in its snapshot.
INSERT INTO candidate.main.findings BY NAME
SELECT * EXCLUDE (id, position, is_excluded) FROM verdict.findings WHERE NOT is_excluded ORDER BY position;

INSERT INTO candidate.main.finding_places BY NAME
SELECT fingerprint, role, p.url, file, line, edit_file, edit_line, note, written
FROM verdict.places p JOIN verdict.findings USING (id)
WHERE NOT is_excluded
ORDER BY position, is_observed, rank
