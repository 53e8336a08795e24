/*
id = "CC-AUDIT-WEIGHT-001"
version = 2
severity = "warning"
title = "An asset is large"
needs = ["assets", "indexable"]
enabled = false
evidence = ["asset"]
order_by = "size"
why = "It slows the page down, most of all on a phone. The limit is `max_bytes`."
fix = "Compress it, or scale it down."

[params]
max_bytes = 1000000
*/
SELECT url, format('Is {:,} bytes', size) AS message, size
FROM urls
WHERE outcome = 'file' AND size > getvariable('max_bytes')
  AND url IN (SELECT target FROM edges JOIN pages ON pages.url = source WHERE indexable AND kind = 'asset')
