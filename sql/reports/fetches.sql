SELECT
    u.url, final.status AS status_code, u.final_url, final.content_type,
    if(final.outcome = 'unverified', final.answer, NULL) AS error,
    if(chain IS NULL, [], list_append(chain, u.final_url)) AS redirect_chain
FROM urls u JOIN urls final ON final.url = u.final_url LEFT JOIN redirects r ON r.url = u.url
WHERE u.status IS NOT NULL OR u.failure IS NOT NULL
ORDER BY u.url
