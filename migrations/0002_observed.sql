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

ALTER TABLE facts.documents ADD COLUMN flaw VARCHAR;            -- why a feed or a manifest could not be parsed
ALTER TABLE facts.documents ADD COLUMN has_base BOOLEAN;
ALTER TABLE facts.documents ADD COLUMN link_count INTEGER;      -- outside <noscript>
ALTER TABLE facts.documents ADD COLUMN is_blank BOOLEAN;
ALTER TABLE facts.documents ADD COLUMN runs_script BOOLEAN;
ALTER TABLE facts.documents ADD COLUMN has_password BOOLEAN;
ALTER TABLE facts.documents ADD COLUMN streams_404 BOOLEAN;
ALTER TABLE facts.documents ADD COLUMN bare_words INTEGER;      -- of the whole body, counted only where it has no heading
ALTER TABLE facts.documents ADD COLUMN late_line INTEGER;       -- the first tag for crawlers past what Googlebot reads
ALTER TABLE facts.documents ADD COLUMN phrase_hashes VARCHAR;   -- a sample of the phrases of its main content
UPDATE facts.documents SET is_blank = body_hash = sha256('')[:32];

-- The response to the made-up URL, at the end of the redirects that keep its name.
CREATE TABLE facts.probe (
    status INTEGER, location VARCHAR, document_id INTEGER, file VARCHAR, line INTEGER,
    landing_id INTEGER,         -- the document that it redirects to, if the query of that URL repeats the made-up path
    is_like_entry BOOLEAN       -- it differs from the entry only in the path that it repeats, or in a token
);

-- Origins that are no leak: the one that was scanned, and those that a flag admits.
ALTER TABLE facts.scan ADD COLUMN admitted_origins VARCHAR[];

ALTER TABLE facts.sitemap_mentions ADD COLUMN lastmod VARCHAR;

-- The HTML files of --local-root for which no request succeeded.
CREATE TABLE facts.unserved (url_id INTEGER, file VARCHAR);

-- The policy, flags, rules and excuses that the scan was judged by, as JSON.
CREATE TABLE facts.gate (content VARCHAR);

CREATE TABLE facts.host_flaws (file VARCHAR, line INTEGER, source VARCHAR, detail VARCHAR, url VARCHAR);
ALTER TABLE facts.scan ADD COLUMN unread_configuration VARCHAR[];

CREATE TABLE facts.edits (source VARCHAR, file VARCHAR, line INTEGER, written VARCHAR, edit_file VARCHAR, edit_line INTEGER);

-- The rows of --urls and --redirect-map. A pattern has no url_id.
CREATE TABLE facts.listed (url VARCHAR, url_id INTEGER, target_id INTEGER, number DOUBLE, file VARCHAR, line INTEGER);
CREATE TABLE facts.files (file VARCHAR);

-- Each try of --external, at the end of its redirects. `checked_at` is in seconds since 1970.
CREATE TABLE facts.external (
    url_id INTEGER, position INTEGER, status INTEGER, final_url VARCHAR, failure VARCHAR, error VARCHAR, checked_at DOUBLE,
    is_absent BOOLEAN           -- 404, 410, or no such host
);
ALTER TABLE facts.scan ADD COLUMN external BOOLEAN;
ALTER TABLE facts.scan ADD COLUMN excluded VARCHAR;             -- the patterns of --exclude, as one regular expression

-- Each URL that the browser opened. Its response then names the rendered document, if there is one.
CREATE TABLE facts.renderings (
    url_id INTEGER,
    raw_document_id INTEGER,
    document_id INTEGER,        -- NULL if it failed, or rendered as a made-up URL does
    failure VARCHAR,
    error VARCHAR,
    refused VARCHAR,            -- the origins that it wanted, and did not get
    script_error VARCHAR,       -- the first one that nothing caught
    has_controls BOOLEAN        -- a canvas, a player or a form field, which need no words
);
ALTER TABLE facts.scan ADD COLUMN rendered BOOLEAN;

-- Each agent that a robots.txt names. Agents with the same rules share a rule set, which is applied to each URL once.
CREATE TABLE facts.robots_agents (origin VARCHAR, token VARCHAR, written VARCHAR, rule_set INTEGER);
CREATE TABLE facts.robots_blocks (rule_set INTEGER, url_id INTEGER, rule VARCHAR);
