-- The signals that lost_signals() had to pass over.
SELECT CASE origin WHEN 'links' THEN 'lost inbound links' ELSE 'lost signals (' || origin || ')' END AS subject, reason
FROM candidate.blind_spots()
WHERE origin IN (SELECT origin FROM baseline.page_signals UNION ALL SELECT origin FROM candidate.page_signals WHERE restricts)
UNION ALL
SELECT 'lost signals of ' || count(*) || if(count(*) = 1, ' page', ' pages'), 'scripts set them in the baseline, and this scan did not run those'
FROM candidate.fates() f JOIN baseline.pages old USING (url) JOIN candidate.pages new ON new.url = successor
WHERE old.signals_by_script AND new.signals_by_script IS NULL
HAVING count(*) > 0
UNION ALL
SELECT DISTINCT 'gained directives', 'scripts set them, and the baseline''s scan did not run those'
FROM candidate.fates() f JOIN baseline.pages old USING (url) JOIN candidate.page_signals s ON s.url = successor
WHERE restricts AND origin = 'html' AND line IS NULL AND old.signals_by_script IS NULL
ORDER BY ALL
