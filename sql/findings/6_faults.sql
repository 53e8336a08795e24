-- What the files of sql/causes/ and sql/consequences/ read: each error and warning, with the address that is at fault.

-- An edition is a folder of pages that is named for a language or a version.
SET VARIABLE editions = (
    SELECT coalesce(list(DISTINCT name), []) FROM (
        SELECT unnest(names) AS name, names[1] AS top
        FROM (SELECT DISTINCT string_split(lower(regexp_extract(url[len(getvariable('site')) + 1:], '^([^?]*)/', 1)), '/')[:3] AS names FROM pages)
    )
    WHERE regexp_extract(name, '^([a-z]{2})([-_][a-z0-9]{2,4}){0,2}$', 1) IN (SELECT code FROM iso_codes WHERE kind = 'language')
       OR name IN (SELECT DISTINCT lower(lang) FROM pages)
       OR regexp_full_match(name, 'v\d+|v?\d+(\.(\d+|x))+|next|latest|stable|dev|main|master|nightly|beta|canary')
       OR (name = top AND regexp_full_match(name, '\d+'))
);

CREATE OR REPLACE MACRO verdict.in_any_edition(url) AS array_to_string(
    list_filter(string_split(url, '/'), lambda name: NOT list_contains(getvariable('editions'), lower(name))), '/'
);
CREATE OR REPLACE MACRO verdict.stem_of(url) AS regexp_replace(regexp_replace(url, '[?#].*', ''), $STEM_SUFFIX, '');
-- Those below the origin, each with its trailing slash.
CREATE OR REPLACE MACRO verdict.folders_of(url) AS list_transform(
    range(4, len(string_split(split_part(url, '?', 1), '/'))), lambda depth: array_to_string(string_split(url, '/')[:depth], '/') || '/'
);
-- An address in a title. The site's own is a path.
CREATE OR REPLACE MACRO verdict.quoted(url) AS
    '`' || coalesce(try(url_decode(url)), url)[if(url ^@ (getvariable('origin') || '/'), len(getvariable('origin')) + 1, 1):][:200] || '`';

CREATE OR REPLACE TABLE verdict.faults AS
SELECT
    f.id, f.position, fingerprint, rule_id, f.url, key, message, phrase, evidence,
    title, regexp_extract(coalesce(nullif(fix, ''), title), '(?s)^(.*?)(\.\s|\.?$)', 1) AS advice,
    address, split_part(address, '#', 1) AS target, nullif(regexp_extract(address, '(?s)#(.*)', 1), '') AS fragment,
    u.origin, u.page, u.outcome, verdict.stem_of(address) AS stem, verdict.in_any_edition(verdict.stem_of(address)) AS common_stem,
    fragment IS NULL AND coalesce(u.missing OR u.outcome = 'catch_all', false) AS is_missing,
    -- The address that it should be.
    CASE WHEN fragment IS NULL THEN split_part(coalesce(
        evidence ->> 'suggestion', if(u.outcome = 'redirect' AND u.final_outcome IN ('page', 'file'), u.final_url, NULL),
        (SELECT url FROM urls WHERE url = u.counterpart AND outcome IN ('page', 'file'))
    ), '#', 1) END AS meant
FROM verdict.findings f JOIN (SELECT rule_id, title, fix FROM verdict.rules) USING (rule_id)
LEFT JOIN urls u ON u.url = split_part(address, '#', 1)
WHERE severity <> 'info' AND NOT is_excluded;

-- Their first places, as far as those are traced.
CREATE OR REPLACE TABLE verdict.fault_places AS
FROM verdict.places SEMI JOIN verdict.faults USING (id) WHERE rank <= $PLACES_PER_FINDING;

-- A row offers a finding a cause. Rows of one kind with one key are one cause, which takes the shortest of their titles.
CREATE OR REPLACE TABLE verdict.offers (
    kind VARCHAR, id BIGINT, key VARCHAR, title VARCHAR, edit_file VARCHAR, edit_line INTEGER, is_changed BOOLEAN DEFAULT false
);

-- A row says that a finding goes away with another.
CREATE OR REPLACE TABLE verdict.consequences (kind VARCHAR, id BIGINT, leader BIGINT)
