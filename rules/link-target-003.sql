/*
id = "CC-LINK-TARGET-003"
version = 2
severity = "error"
title = "A link could not be verified"
evidence = ["link"]
exclude_sources = true
why = "The request failed, or its response could not be read, so nothing shows that the link works."
fix = "Find out why the request fails. For a slow server, raise --timeout or --retries."
*/
SELECT u.url, 'Linked, but ' || final.answer AS message, final.failure
FROM urls u JOIN urls final ON final.url = u.final_url
WHERE u.linked AND u.final_outcome = 'unverified' AND NOT u.blocked
