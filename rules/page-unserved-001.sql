/*
id = "CC-PAGE-UNSERVED-001"
version = 1
severity = "warning"
title = "The server does not serve a page of the build"
needs = ["complete"]
why = "The deployment is incomplete or stale, or --local-root is not the folder that the server serves."
fix = "Deploy the build again, or correct --local-root."
*/
SELECT url, 'The build has ' || file || ', but the server does not serve it' AS message, file AS source_file
FROM unserved
