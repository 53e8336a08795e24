/*
id = "CC-LINK-TARGET-003"
version = 2
severity = "error"
title = "A link could not be verified"
exclude_sources = true
why = "The request failed, or its answer could not be read, so nothing shows that the link works."
fix = "See why the request fails. For a slow server, raise --timeout or --retries."
*/
SELECT places.* EXCLUDE (signal), 'Linked, but ' || final.answer AS message, final.failure
FROM urls u JOIN places USING (url) JOIN urls final ON final.url = u.final_url
WHERE u.linked AND u.final_outcome = 'unverified' AND NOT u.blocked AND signal = 'link'
