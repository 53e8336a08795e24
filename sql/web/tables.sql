-- Today's verdict, held beside the snapshot so that DuckDB can filter and page it.
ATTACH ':memory:' AS triage;
CREATE TABLE triage.findings (
    position INTEGER, fingerprint VARCHAR, rule VARCHAR, title VARCHAR, severity VARCHAR, url VARCHAR, message VARCHAR,
    cause VARCHAR, section VARCHAR, segment VARCHAR, is_new BOOLEAN, place VARCHAR, places INTEGER, words VARCHAR
);
CREATE TABLE triage.changes (position INTEGER, kind VARCHAR, url VARCHAR, remark VARCHAR);
CREATE MACRO triage.readable(text) AS nfc_normalize(lower(coalesce(try(url_decode(text)), text)));
CREATE MACRO triage.has(text, wanted) AS wanted = '' OR contains(triage.readable(text), triage.readable(wanted));
