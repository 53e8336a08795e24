-- Nothing but these sums is ever held. A query stays only where the scan met that URL.
INSERT INTO sums
SELECT
    getvariable('source'), left_out,
    CASE WHEN left_out = 'elsewhere' AND own_origin IS NULL THEN nullif(regexp_extract(lower(host), '^((?:[a-z0-9-]+\.)+[a-z]+)(?::\d+)?$', 1), '') END,
    CASE WHEN left_out IS NULL THEN coalesce(whole.url, bare.url, own_origin || without_secrets(path)) END,
    left_out IS NULL AND coalesce(whole.is_scanned, bare.is_scanned, false),
    count(*), sum(clicks), sum(impressions), sum(views), sum(visits), sum(crawler_visits), max(last_crawled), max(last_answer)
FROM placed
LEFT JOIN (FROM known WHERE contains(url, '?')) whole ON whole.spelling = own_origin || decoded(address)
LEFT JOIN known bare ON bare.spelling = own_origin || path
GROUP BY 2, 3, 4, 5;

CREATE TEMP TABLE IF NOT EXISTS reject_errors (line BIGINT);
SET VARIABLE rejected = (SELECT count(*) FROM reject_errors);
DROP TABLE reject_errors;
SELECT getvariable('rejected')
