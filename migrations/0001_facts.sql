-- What a scan observed. Ids are private to one snapshot; sql/ turns these facts into the public relations.
CREATE SCHEMA facts;

CREATE TABLE facts.version (schema_version INTEGER);

CREATE TABLE facts.scan (
    tool_version VARCHAR,
    scanned_at TIMESTAMP,
    site VARCHAR,
    site_from VARCHAR,          -- flag, entry URL, canonical, sitemap or default
    mode VARCHAR,
    directory VARCHAR,          -- relative to the repository, for reports that link to files
    host VARCHAR,
    entry_id INTEGER,
    allowed_origins VARCHAR[],
    path_prefix VARCHAR,
    robots_agent VARCHAR,
    assets BOOLEAN,
    ignore_preview_noindex BOOLEAN,
    extracts VARCHAR[],
    probe_url VARCHAR,          -- the made-up URL that was asked for, if one could be
    catch_all BOOLEAN,          -- it answered 200
    max_pages BIGINT,
    timeout_seconds DOUBLE,
    concurrency INTEGER,
    max_requests_per_second DOUBLE
);

CREATE TABLE facts.urls (
    id INTEGER,
    url VARCHAR,
    scope VARCHAR,
    counterpart_id INTEGER,     -- the site's URL that a twin, or a URL without the base, may mean
    robots_file VARCHAR,
    robots_line INTEGER,        -- the Disallow that decides the URL
    robots_rule VARCHAR,
    unrequested VARCHAR,        -- why a URL of the site has no response
    guessed BOOLEAN             -- requested only because it might exist
);

CREATE TABLE facts.responses (
    url_id INTEGER,
    status INTEGER,
    content_type VARCHAR,
    location_id INTEGER,
    location_fragment VARCHAR,
    document_id INTEGER,
    catch_all BOOLEAN,          -- answered as a made-up URL is
    file VARCHAR,               -- the file that is served, or whose rule answers
    line INTEGER,
    failure VARCHAR,
    error VARCHAR
);

CREATE TABLE facts.headers (url_id INTEGER, name VARCHAR, value VARCHAR, file VARCHAR, line INTEGER);

CREATE TABLE facts.documents (
    id INTEGER,
    title VARCHAR,
    description VARCHAR,
    lang VARCHAR,
    has_skeleton BOOLEAN,       -- has a doctype, <html> or <title>
    word_count INTEGER,
    heading_count INTEGER,
    body_hash VARCHAR,
    content_hash VARCHAR,
    structure_hash VARCHAR,
    folder VARCHAR              -- what its relative references were resolved against
);

CREATE TABLE facts.links (
    document_id INTEGER,
    position INTEGER,
    target_id INTEGER,          -- NULL for the document itself
    kind VARCHAR,
    element VARCHAR,
    fragment VARCHAR,
    text VARCHAR,
    rel VARCHAR,
    region VARCHAR,
    line INTEGER
);

-- Canonicals, alternates and refreshes. HTML declares for a document; a header or a sitemap for a URL.
CREATE TABLE facts.declarations (
    document_id INTEGER,
    url_id INTEGER,
    artifact VARCHAR,
    sitemap_id INTEGER,
    file VARCHAR,
    position INTEGER,
    kind VARCHAR,
    target_id INTEGER,          -- NULL for the document itself
    line INTEGER,
    code VARCHAR,
    delay INTEGER,
    in_head BOOLEAN
);

CREATE TABLE facts.directives (
    document_id INTEGER,
    url_id INTEGER,
    artifact VARCHAR,
    file VARCHAR,
    agent VARCHAR,
    directive VARCHAR,
    value VARCHAR,
    until DOUBLE,
    line INTEGER
);

CREATE TABLE facts.anchors (document_id INTEGER, name VARCHAR);
CREATE TABLE facts.headings (document_id INTEGER, position INTEGER, level INTEGER, text VARCHAR, line INTEGER);
CREATE TABLE facts.jsonld (document_id INTEGER, position INTEGER, block VARCHAR, line INTEGER);
CREATE TABLE facts.extracts (document_id INTEGER, position INTEGER, name VARCHAR, value VARCHAR, line INTEGER);

CREATE TABLE facts.sitemaps (
    url_id INTEGER,
    state VARCHAR,              -- read, absent or unread
    form VARCHAR,               -- NULL for a file of another kind
    file VARCHAR,
    detail VARCHAR              -- why it is absent or unread
);

-- How a sitemap was found: robots.txt, link, flag, index, or the guesses name and file.
CREATE TABLE facts.sitemap_mentions (sitemap_id INTEGER, via VARCHAR, source_id INTEGER, file VARCHAR, line INTEGER);
CREATE TABLE facts.sitemap_flaws (sitemap_id INTEGER, kind VARCHAR, detail VARCHAR, line INTEGER);

CREATE TABLE facts.sitemap_entries (
    sitemap_id INTEGER,
    url_id INTEGER,             -- NULL where the entry is no absolute URL
    loc VARCHAR,                -- such an entry, as written
    lastmod VARCHAR,
    line INTEGER
);

-- The host's redirect rules, so that a diff can follow them for URLs that this scan never met.
CREATE TABLE facts.redirect_patterns (position INTEGER, prefix VARCHAR, regex VARCHAR, target VARCHAR, status INTEGER);

-- What the collector could not check.
CREATE TABLE facts.gaps (subject VARCHAR, reason VARCHAR);

CREATE TABLE findings (
    rule_id VARCHAR,
    rule_version INTEGER,
    severity VARCHAR,
    url VARCHAR,
    key VARCHAR,
    message VARCHAR,
    source_count INTEGER,
    fingerprint VARCHAR
);
COMMENT ON TABLE findings IS 'A finding of the scan, by the rules and the policy of that day.';
COMMENT ON COLUMN findings.rule_id IS 'The rule that raised it.';
COMMENT ON COLUMN findings.rule_version IS 'That rule''s version.';
COMMENT ON COLUMN findings.severity IS 'error, warning or info.';
COMMENT ON COLUMN findings.url IS 'What the finding is about.';
COMMENT ON COLUMN findings.key IS 'Tells apart several findings of one rule on one URL.';
COMMENT ON COLUMN findings.message IS 'What is wrong.';
COMMENT ON COLUMN findings.source_count IS 'How many places cause it.';
COMMENT ON COLUMN findings.fingerprint IS 'Stays the same from one release to the next.';
