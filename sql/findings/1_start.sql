-- Judging works beside the snapshot, which may be read-only. The numbered files of this folder run in the order of their names.
ATTACH IF NOT EXISTS ':memory:' AS verdict;

CREATE OR REPLACE TABLE verdict.rules AS
SELECT unnest(from_json(getvariable('rules'), '[{
    "rule": "INTEGER", "rule_id": "VARCHAR", "rule_version": "INTEGER", "severity": "VARCHAR", "title": "VARCHAR", "fix": "VARCHAR",
    "evidence_kinds": ["VARCHAR"], "exclude_sources": "BOOLEAN", "replaces": ["VARCHAR"], "has_exclusions": "BOOLEAN",
    "site_wide": "BOOLEAN"
}]'), max_depth := 2);

-- What the rules return, in the columns that docs/own-rules.md describes.
CREATE OR REPLACE TABLE verdict.rule_rows (
    rule INTEGER, url VARCHAR, key VARCHAR, message VARCHAR, phrase VARCHAR, stable_url VARCHAR, about VARCHAR,
    replacement VARCHAR, safe BOOLEAN,
    source VARCHAR, source_file VARCHAR, line BIGINT, role VARCHAR, source_note VARCHAR, written VARCHAR,
    evidence JSON, weight DOUBLE,
    is_place BOOLEAN
);

-- Python fills these two: the URLs that an exclusion's pattern matches, and what identifies each finding.
CREATE OR REPLACE TABLE verdict.excused (rule INTEGER, url VARCHAR, key VARCHAR, is_page BOOLEAN);
CREATE OR REPLACE TABLE verdict.identities (id BIGINT, stable_url VARCHAR, fingerprint VARCHAR);

-- This stays empty where there is no finding.
CREATE OR REPLACE TABLE verdict.replaced (id BIGINT, source VARCHAR, written VARCHAR, url VARCHAR, safe BOOLEAN);

-- These stay empty where there is no error and no warning.
CREATE OR REPLACE TABLE verdict.caused (id BIGINT, cause VARCHAR);
CREATE OR REPLACE TABLE verdict.causes AS SELECT *, 0 AS position FROM causes LIMIT 0;

-- This stays empty without traffic.
CREATE OR REPLACE TABLE verdict.weights (id BIGINT, clicks BIGINT);

CREATE OR REPLACE MACRO verdict.role_order(role) AS CASE role WHEN 'declared' THEN 0 WHEN 'observed' THEN 2 ELSE 1 END
