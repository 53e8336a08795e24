-- Facts as they were observed. What a scan of version 1 did not keep stays NULL.
ALTER TABLE facts.scan ADD COLUMN recorded_version INTEGER DEFAULT 2;
UPDATE facts.scan SET recorded_version = 1;

ALTER TABLE facts.responses ADD COLUMN size BIGINT;

ALTER TABLE facts.documents ADD COLUMN format VARCHAR;
UPDATE facts.documents SET format = 'html';

ALTER TABLE facts.links ADD COLUMN written VARCHAR;
ALTER TABLE facts.links ADD COLUMN usage VARCHAR;
UPDATE facts.links SET usage = CASE
    WHEN kind = 'link' THEN 'link'
    WHEN element IN ('iframe', 'frame') THEN 'frame'
    WHEN element = 'script' OR contains(lower(rel), 'modulepreload') THEN 'script'
    WHEN element = 'link' AND contains(lower(rel), 'stylesheet') THEN 'style'
    WHEN element = 'link' AND contains(lower(rel), 'icon') THEN 'icon'
    WHEN element IN ('img', 'image', 'use', 'input') THEN 'image'
    ELSE 'media'
END;
ALTER TABLE facts.links DROP COLUMN kind;

ALTER TABLE facts.declarations ADD COLUMN written VARCHAR;

CREATE TABLE facts.metas (
    document_id INTEGER,
    position INTEGER,
    attribute VARCHAR,          -- the one that names it: name, property, http-equiv, itemprop or charset
    name VARCHAR,
    content VARCHAR,
    line INTEGER
);

-- Each line of each origin's robots.txt that a crawler understands.
CREATE TABLE facts.robots_lines (
    origin VARCHAR,
    file VARCHAR,
    group_number INTEGER,
    key VARCHAR,                -- user-agent, allow, disallow, sitemap or crawl-delay
    value VARCHAR,
    line INTEGER
);
