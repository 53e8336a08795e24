SELECT
    l.url, number, target, l.file, line::VARCHAR AS lines, coalesce(answer, 'was not evaluated') AS result,
    (-number, l.file, line) AS natural_order
FROM listed_urls l LEFT JOIN urls ON urls.url = checked_url
WHERE triage.has(concat_ws(' ', l.url, target, answer), $q)
