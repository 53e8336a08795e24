-- Each link, or the entry, that is redirected to a login form.
WITH redirected AS (
    SELECT
        u.url, u.linked, has_password, final.reason, split_part(final.url, '?', 1) AS landing,
        final.has_login_path AND NOT u.has_login_path AS turns_to_login
    FROM derived.urls u JOIN derived.urls final ON final.url = u.final_url LEFT JOIN pages ON pages.url = final.page, scan
    WHERE (u.linked OR u.url = entry_url) AND u.redirect_to IS NOT NULL AND final.stem <> u.stem
)
SELECT
    url,
    if(linked, 'The link to ', 'The entry ') || url || ' is redirected to ' || landing
        || if(has_password, ', which has a password field. ', ', which looks like a login page. ')
        || 'The session seems to have ended: pass a fresh Cookie header. If that page is closed to this account, '
        || 'or if a link signs out, keep it out with --exclude.' AS complaint
FROM redirected
-- A home page may have a login box, and robots.txt may keep the form from being read.
WHERE (has_password AND (linked OR turns_to_login)) OR (reason = 'robots' AND turns_to_login)
ORDER BY url
