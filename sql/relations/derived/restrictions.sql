-- The directives that limit what search engines do with a URL, each by its usual name.
CREATE VIEW derived.restrictions AS
SELECT url, CASE WHEN directive = 'max-snippet' AND value = '0' THEN 'nosnippet' ELSE directive END AS signal, artifact, file, line
FROM directives
