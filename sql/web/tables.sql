-- Today's verdict, held beside the snapshot so that DuckDB can filter and page it.
ATTACH ':memory:' AS triage;
CREATE TABLE triage.findings (
    position INTEGER, rule_id VARCHAR, severity VARCHAR, url VARCHAR, cause VARCHAR, section VARCHAR,
    is_new BOOLEAN, words VARCHAR
);
CREATE TABLE triage.changes (position INTEGER, kind VARCHAR, url VARCHAR, remark VARCHAR);
