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
