-- The places that a rule's `evidence` names, for the URLs that it has found.
SELECT url, source, source_file, line, role, source_note, written
FROM places
WHERE url IN (SELECT unnest(from_json($urls, '["VARCHAR"]')))
  AND (list_contains($kinds, signal) OR list_contains($kinds, usage))
