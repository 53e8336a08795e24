-- Links that go through a redirect, and what they should say.
SELECT source, e.file, line, target AS says, final_url AS should_say
FROM edges e JOIN urls ON url = target
WHERE kind = 'link' AND outcome = 'redirect' AND final_outcome IN ('page', 'file', 'outside')
ORDER BY source, line, says
