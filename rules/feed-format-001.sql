/*
id = "CC-FEED-FORMAT-001"
version = 1
severity = "error"
title = "A feed is not well-formed"
why = "Feed readers reject the whole file, so subscribers get no new posts."
fix = "Have the template escape each title and URL, and write nothing before `<?xml`."
*/
SELECT url, 'The feed ' || flaw AS message, flaw_line AS line
FROM urls
WHERE format = 'feed' AND flaw IS NOT NULL
  AND url IN (SELECT final_url FROM urls WHERE linked OR (embedded AND NOT error_page_only))
