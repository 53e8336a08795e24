-- External hosts that the site links to.
SELECT origin, count(*) AS links, count(DISTINCT source) AS linking_pages
FROM edges JOIN urls ON url = target
WHERE kind = 'link' AND reason = 'external_origin'
GROUP BY origin
ORDER BY links DESC, origin
