SELECT url, fetch_url, count, ok, dead, non_200, problem, status_code, final_url, content_type, error
FROM links
WHERE skipped IS NULL
ORDER BY url
