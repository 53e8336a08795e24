-- After this come known.sql; for each input, a view `counted` and sum.sql; and last total.sql.

-- A join must stream the log, whatever size DuckDB guesses for it.
SET disabled_optimizers = 'join_order,build_side_probe_side';
SET preserve_insertion_order = false;

-- Python fills these three.
CREATE TABLE aliases (host VARCHAR, origin VARCHAR);
CREATE TABLE exported (source INTEGER, host VARCHAR, target VARCHAR, clicks BIGINT, impressions BIGINT, views BIGINT);
CREATE TABLE scanned (url VARCHAR);

CREATE TABLE sums (
    source INTEGER, left_out VARCHAR, other_host VARCHAR, url VARCHAR, is_scanned BOOLEAN, lines BIGINT,
    clicks BIGINT, impressions BIGINT, views BIGINT,
    visits BIGINT, crawler_visits BIGINT, last_crawled TIMESTAMP, not_found BIGINT, wasted_visits BIGINT
);

CREATE MACRO decoded(text) AS CASE WHEN contains(text, '%') THEN coalesce(try(url_decode(text)), text) ELSE text END;
CREATE MACRO bare_host(host) AS regexp_replace(lower(host), '^www\.|\.?(:\d+)?$', '', 'g');

-- A path may hold a token, a number, an email address or a user's name. So it is kept only as far as it reads like the name of a page.
SET VARIABLE word = '(?:[A-Za-z0-9]{1,3}|\d{4,5}|[A-Z]?[a-z]{1,23}(?:[A-Z][a-z]{3,12})?\d{0,4})';
SET VARIABLE plain_folders = format('^(?:/(?:{0}?[-_.+ ,()[:^ascii:]])*{0}?)*/', getvariable('word'));
-- All below a folder for accounts is private, and so is a name with nine digits, or with an IP address.
SET VARIABLE private_part = '(?is)(/(?:user|account|profile|member|customer|order|session|login|auth|otp)s?/'
    || '|/[^/]*(?:reset|password|token|verif|confirm|activat|invit|unsubscribe)[^/]*/).+'
    || '|(/)[^/]*(?:(?:\d[^/\d]*){9}|(?:\d+[-._]){3}\d).*';
CREATE MACRO cut_after(folders, path) AS CASE WHEN folders = path || '/' THEN path ELSE folders || getvariable('redacted') END;
CREATE MACRO without_secrets(path) AS regexp_replace(
    cut_after(regexp_extract(path || '/', getvariable('plain_folders')), path), getvariable('private_part'), '\1\2' || getvariable('redacted')
)
