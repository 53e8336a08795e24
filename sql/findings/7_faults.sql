-- What the files of sql/causes/ and sql/consequences/ read: each error and warning, with the address that is at fault.

-- An edition is a folder that is named like a language or a version. Its pages bear that out: they are in that language, or
-- most of them are also found without the folder, or in another such folder.
SET VARIABLE editions = (
    WITH paths AS (
        SELECT string_split(lower(url[len(getvariable('site')) + 1:]), '/') AS names, lower(lang) AS lang FROM pages
    ), placed AS (
        SELECT
            lang, list_filter(names[:-2][:3], lambda name: name = lang OR regexp_full_match(name,
                '[a-z]{2}([-_](han[st]|latn|cyrl))?([-_]([a-z]{2}|419))?|v?\d+(\.(\d+|x))*|next|latest|stable|dev|main|master|nightly|beta|canary'
            )) AS folders,
            list_filter(names, lambda name: NOT list_contains(folders, name)) AS rest
        FROM paths
    )
    SELECT coalesce(list(name), []) FROM (
        SELECT name
        FROM (SELECT unnest(folders) AS name, * FROM (SELECT *, count(*) OVER (PARTITION BY rest) > 1 AS has_twin FROM placed))
        GROUP BY name
        -- Each numbered item of a list has an index page, so that shows nothing.
        HAVING bool_or(regexp_extract(lang, $LANGUAGE) = regexp_extract(name, $LANGUAGE)) OR avg((has_twin AND (rest <> [''] OR name NOT SIMILAR TO '\d+'))::INTEGER) > 0.5
    )
);

CREATE OR REPLACE MACRO verdict.in_any_edition(url) AS if(getvariable('editions') = [], url, array_to_string(
    list_filter(string_split(url, '/'), lambda name: NOT list_contains(getvariable('editions'), lower(name))), '/'
));
CREATE OR REPLACE MACRO verdict.stem_of(url) AS regexp_replace(regexp_replace(url, '[?#].*', ''), $STEM_SUFFIX, '');
-- Those below the origin, each with its trailing slash.
CREATE OR REPLACE MACRO verdict.folders_of(url) AS list_transform(
    range(if(url ^@ 'repo:', 2, 4), len(string_split(split_part(url, '?', 1), '/'))), lambda depth: array_to_string(string_split(url, '/')[:depth], '/') || '/'
);
-- An address in a title. The site's own is a path.
CREATE OR REPLACE MACRO verdict.quoted(url) AS
    '`' || coalesce(try(url_decode(url)), url)[if(url ^@ (getvariable('origin') || '/'), len(getvariable('origin')) + 1, 1):][:200] || '`';

CREATE OR REPLACE TABLE verdict.faults AS
SELECT
    f.id, f.position, fingerprint, rule_id, f.url, key, message, phrase, evidence, safe,
    -- The rule's title, and the first sentence of its fix.
    concat_ws('. ', rtrim(title, '.'), nullif(regexp_extract(fix, '(?s)^(.*?)(\.\s|\.?$)', 1), '')) AS advice,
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
