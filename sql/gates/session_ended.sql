-- A link that is redirected to a login form.
SELECT
    'The link to ' || u.url || ' is redirected to ' || split_part(final.url, '?', 1) || ', which has a password field. '
        || 'The session seems to have ended: pass a fresh Cookie header. If that page is closed to this account, '
        || 'or if a link signs out, keep it out with --exclude.' AS complaint
FROM urls u JOIN urls final ON final.url = u.final_url JOIN pages ON pages.url = final.page
WHERE u.linked AND u.redirect_to IS NOT NULL AND has_password AND final.stem <> u.stem
ORDER BY u.url
LIMIT 1
