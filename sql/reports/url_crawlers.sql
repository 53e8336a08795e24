-- The crawlers that are kept out of $url, by the line that does it.
SELECT string_agg(if(agent = '*', 'all others', agent), ', ' ORDER BY agent = '*', agent) AS agents, source, file, line
FROM crawler_blocks
WHERE url = $url
GROUP BY source, file, line
ORDER BY source, line
