-- The hreflang cluster of $url, and whether each member names it back.
SELECT
    code, target, source, h.file, line, answer,
    EXISTS (FROM hreflang back WHERE back.url = h.target_page AND back.target_page = h.url) AS names_it_back
FROM hreflang h JOIN urls t ON t.url = target
WHERE h.url = (SELECT page FROM urls WHERE url = $url)
QUALIFY row_number() OVER (PARTITION BY code, target ORDER BY artifact, source, line) = 1
ORDER BY code, target
