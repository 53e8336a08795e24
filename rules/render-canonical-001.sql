/*
id = "CC-RENDER-CANONICAL-001"
version = 2
severity = "error"
title = "A script changes a page's canonical"
needs = ["rendering"]
why = "Search engines see one canonical before rendering and another after it, and may use either."
fix = "Put the right canonical in the HTML, or leave it out there and let the script add it."
*/
SELECT url, 'Its canonical is ' || raw || ' in the HTML, and ' || rendered || ' after rendering' AS message, raw, rendered
FROM rendering
WHERE field = 'canonical' AND raw IS NOT NULL AND rendered IS NOT NULL AND url IN (SELECT url FROM canonicals WHERE has_effect)
