-- What a scan of an earlier version did not keep stays NULL.
ALTER TABLE facts.scan ALTER COLUMN recorded_version SET DEFAULT 3;
ALTER TABLE facts.scan ADD COLUMN scope VARCHAR[];              -- the flags that decide how much it saw
ALTER TABLE facts.scan ADD COLUMN host_configuration VARCHAR[]; -- the files that the host's model read

-- Each file outside the build that a place can name, with its path in the repository if it is there.
CREATE TABLE facts.inputs (file VARCHAR, path VARCHAR);
INSERT INTO facts.inputs
SELECT file, file FROM facts.listed
UNION
SELECT file, file FROM (VALUES ('netlify.toml'), ('vercel.json')) AS configuration(file) ANTI JOIN facts.files USING (file)
WHERE (SELECT recorded_version FROM facts.scan) = 2;

-- The host's rule that makes another file answer.
ALTER TABLE facts.responses ADD COLUMN rewrite_file VARCHAR;
ALTER TABLE facts.responses ADD COLUMN rewrite_line INTEGER;

ALTER TABLE facts.documents ADD COLUMN flaw_line INTEGER;
ALTER TABLE facts.links ADD COLUMN lang VARCHAR;                -- its hreflang, or else its lang
ALTER TABLE facts.declarations ADD COLUMN is_streamed BOOLEAN;  -- React sends it in the body, for the head
ALTER TABLE facts.sitemaps ADD COLUMN document_id INTEGER;      -- holds its images as links

ALTER TABLE facts.listed ADD COLUMN sheet VARCHAR;              -- of a workbook or an archive
ALTER TABLE facts.listed ADD COLUMN fragment VARCHAR;
ALTER TABLE facts.listed ADD COLUMN target_fragment VARCHAR;
ALTER TABLE facts.listed ADD COLUMN status INTEGER;             -- that a map expects
ALTER TABLE facts.listed ADD COLUMN skipped VARCHAR;            -- why it has no url_id
UPDATE facts.listed SET skipped = 'is a pattern, or neither a URL nor a path' WHERE url_id IS NULL;

ALTER TABLE facts.renderings ADD COLUMN failed_request VARCHAR; -- a script or data that the site did not serve
ALTER TABLE facts.renderings ADD COLUMN logged_error VARCHAR;   -- the first in the console
ALTER TABLE facts.renderings ADD COLUMN opening_words VARCHAR;  -- of what it shows
ALTER TABLE facts.renderings ADD COLUMN has_visuals BOOLEAN;    -- a picture, a frame or a button

ALTER TABLE facts.responses ADD COLUMN seconds DOUBLE;
ALTER TABLE facts.directives ADD COLUMN position INTEGER;
ALTER TABLE facts.probe ADD COLUMN is_rendered BOOLEAN;         -- a second row, for the made-up URL as its scripts leave it

-- A URL is written when it is first met, so all that is learnt of it later has a row of its own. The last one counts.
CREATE TABLE facts.url_states (
    position INTEGER,
    url_id INTEGER,
    unrequested VARCHAR,        -- why it is left alone, or NULL once it is asked for after all
    guessed BOOLEAN             -- requested only because it might exist
);
INSERT INTO facts.url_states SELECT id, id, unrequested, guessed FROM facts.urls WHERE unrequested IS NOT NULL OR guessed;
ALTER TABLE facts.urls DROP COLUMN unrequested;
ALTER TABLE facts.urls DROP COLUMN guessed;
ALTER TABLE facts.urls ADD COLUMN counterpart VARCHAR;          -- the site's URL that it may mean, if the scan meets that
UPDATE facts.urls u SET counterpart = meant.url FROM facts.urls meant WHERE meant.id = u.counterpart_id;
ALTER TABLE facts.urls DROP COLUMN counterpart_id;

ALTER TABLE facts.scan ADD COLUMN ignore_sitewide_noindex BOOLEAN;
ALTER TABLE facts.documents ADD COLUMN own_hash VARCHAR;        -- of its main content without the menus there
ALTER TABLE facts.documents ADD COLUMN layout VARCHAR;          -- the tags and classes of its containers, as words
ALTER TABLE facts.headings ADD COLUMN anchor VARCHAR;

-- The policy's [segments], each with its patterns as one regular expression; and the documents that their selectors match.
CREATE TABLE facts.segments (position INTEGER, name VARCHAR, urls VARCHAR, selector VARCHAR);
CREATE TABLE facts.selected (document_id INTEGER, segment VARCHAR);

-- A row without an edit_file is a further reference at the same place, which was not traced.
ALTER TABLE facts.edits ADD COLUMN link_text VARCHAR;
ALTER TABLE facts.edits ADD COLUMN edit_column INTEGER;
ALTER TABLE facts.edits ADD COLUMN is_changed BOOLEAN;
CREATE TABLE facts.source_notices (notice VARCHAR);
CREATE TABLE facts.moves (url VARCHAR, new_url VARCHAR, old_file VARCHAR, file VARCHAR, line INTEGER, folder VARCHAR, is_relative BOOLEAN);

-- How a source would write `url` in place of a reference of a page.
CREATE TABLE facts.rewrites (
    source VARCHAR, written VARCHAR, url VARCHAR,
    file VARCHAR, line INTEGER, start INTEGER,  -- the column of the address, in characters from 1
    old VARCHAR, new VARCHAR,
    obstacle VARCHAR,                           -- why there is no `new`
    digest VARCHAR                              -- of the file's text
);

-- The Markdown files whose links were read; and, if a link leads to none, each file and folder of the repository.
CREATE TABLE facts.markdown_files (url_id INTEGER);
CREATE TABLE facts.repository_paths (url VARCHAR);
CREATE TABLE facts.generators (file VARCHAR, folder VARCHAR);   -- a site generator's configuration there
ALTER TABLE facts.scan ADD COLUMN mounts VARCHAR[];             -- the URL of each further build

ALTER TABLE facts.scan ADD COLUMN external_anchors BOOLEAN;
ALTER TABLE facts.external ADD COLUMN final_fragment VARCHAR;   -- that its redirects add
ALTER TABLE facts.external ADD COLUMN moved_to VARCHAR;         -- where the permanent redirects end that it starts with
ALTER TABLE facts.external ADD COLUMN title VARCHAR;            -- at the start of its HTML
ALTER TABLE facts.external ADD COLUMN heading VARCHAR;          -- its first h1 there
ALTER TABLE facts.external ADD COLUMN word_count INTEGER;       -- of its main content there
ALTER TABLE facts.external ADD COLUMN document_id INTEGER;      -- with its anchors, if all of it was read

ALTER TABLE facts.scan ADD COLUMN moved_from VARCHAR;           -- the site's earlier origin
CREATE TABLE facts.traffic (
    url VARCHAR, clicks BIGINT, impressions BIGINT, visits BIGINT, crawler_visits BIGINT, last_crawled TIMESTAMP,
    wasted_visits BIGINT, not_found BIGINT
);

-- What the release that made the scan did not record. These are rows of `unmet_needs`.
CREATE TABLE facts.unrecorded (need VARCHAR, what VARCHAR);
INSERT INTO facts.unrecorded
SELECT need, what FROM facts.scan, (VALUES
    (2, 'crawlers', 'robots.txt'),
    (2, 'files', 'the files of the build'),
    (2, 'metas', 'meta tags'),
    (2, 'probe_page', 'the page that a made-up URL returns'),
    (3, 'escapes', 'the escapes of external URLs'),
    (3, 'external_pages', 'what external pages say, or how they moved'),
    (3, 'heading_anchors', 'the anchors of headings'),
    (3, 'seconds', 'response times')
) AS facts(since_version, need, what)
WHERE recorded_version < since_version;

ALTER TABLE findings ADD COLUMN stable_url VARCHAR;
ALTER TABLE findings ADD COLUMN cause VARCHAR;
ALTER TABLE findings ADD COLUMN phrase VARCHAR;
ALTER TABLE findings ADD COLUMN evidence JSON;
ALTER TABLE findings ADD COLUMN replacement VARCHAR;
ALTER TABLE findings ADD COLUMN safe BOOLEAN;
COMMENT ON TABLE findings IS 'A finding of the scan or of its comparison with the baseline, by the rules and the policy of that day.';
COMMENT ON COLUMN findings.stable_url IS 'The URL that its fingerprint is made from.';
COMMENT ON COLUMN findings.cause IS 'The id of its row in causes. NULL for an info, and before schema version 3.';
COMMENT ON COLUMN findings.phrase IS 'The `cause` column of a rule of your own.';
COMMENT ON COLUMN findings.evidence IS 'The further columns of its rule, as JSON.';
COMMENT ON COLUMN findings.replacement IS 'The URL that its places should name instead.';
COMMENT ON COLUMN findings.safe IS 'That replacement is certain, and no guess.';

CREATE TABLE finding_places (
    fingerprint VARCHAR, role VARCHAR, url VARCHAR, file VARCHAR, line BIGINT, edit_file VARCHAR, edit_line INTEGER,
    note VARCHAR, written VARCHAR
);
COMMENT ON TABLE finding_places IS 'A place that causes a finding. A snapshot before schema version 3 has only those of its diff rules.';
COMMENT ON COLUMN finding_places.fingerprint IS 'The finding.';
COMMENT ON COLUMN finding_places.role IS 'declared, observed or NULL.';
COMMENT ON COLUMN finding_places.url IS 'The URL of the place.';
COMMENT ON COLUMN finding_places.file IS 'Its file in the build.';
COMMENT ON COLUMN finding_places.line IS 'Its line there.';
COMMENT ON COLUMN finding_places.edit_file IS 'The file to edit, from the top of the repository, if it was traced.';
COMMENT ON COLUMN finding_places.edit_line IS 'The line to edit, or NULL where only the file is sure.';
COMMENT ON COLUMN finding_places.note IS 'What it says.';
COMMENT ON COLUMN finding_places.written IS 'The address as it is written there.';

CREATE TABLE causes (
    id VARCHAR, kind VARCHAR, title VARCHAR, edit_file VARCHAR, edit_line INTEGER, findings BIGINT, pages BIGINT, clicks BIGINT,
    is_changed BOOLEAN
);
COMMENT ON TABLE causes IS 'The one change that removes a set of errors and warnings. A snapshot before schema version 3 stores none.';
COMMENT ON COLUMN causes.id IS 'As in findings.cause.';
COMMENT ON COLUMN causes.kind IS 'The kind of cause, or `single` for a finding that shares its cause with no other.';
COMMENT ON COLUMN causes.title IS 'What to change.';
COMMENT ON COLUMN causes.edit_file IS 'The file to edit, if there is just one place.';
COMMENT ON COLUMN causes.edit_line IS 'The line to edit, or NULL where only the file is sure.';
COMMENT ON COLUMN causes.findings IS 'How many findings it has.';
COMMENT ON COLUMN causes.pages IS 'How many pages have one of those findings or their places.';
COMMENT ON COLUMN causes.clicks IS 'The clicks of those pages, or else their visits. NULL without --traffic.';
COMMENT ON COLUMN causes.is_changed IS 'The change since --since made it, or wrote one of its lines.';

-- Version 2 kept the findings of the diff rules in its gate, each place as an array.
CREATE TABLE facts.compared AS
SELECT unnest(from_json(content -> '$.comparison.findings', '[{
    "rule_id": "VARCHAR", "url": "VARCHAR", "key": "VARCHAR", "stable_url": "VARCHAR", "cause": "VARCHAR", "evidence": "JSON", "sources": ["JSON"]
}]'), max_depth := 2)
FROM facts.gate WHERE json_valid(content);
UPDATE findings f SET stable_url = c.stable_url, phrase = CASE WHEN f.rule_id NOT LIKE 'CC-%' THEN c.cause END, evidence = c.evidence
FROM facts.compared c WHERE (c.rule_id, c.url, c.key) = (f.rule_id, f.url, f.key);
INSERT INTO finding_places
SELECT fingerprint, p ->> 3, p ->> 0, p ->> 1, p ->> 2, p ->> '$[6].file', p ->> '$[6].line', p ->> 4, p ->> 5
FROM (SELECT fingerprint, unnest(sources) AS p FROM facts.compared JOIN findings USING (rule_id, url, key));
DROP TABLE facts.compared;
