-- A URL on another site that answers without an error, but not with the page that it names.
CREATE VIEW external_losses AS
WITH homes AS (
    -- Perhaps a manual, a language, a version's alias, the name of an index, and parameters that choose no page.
    SELECT '(?i)(/docs?)?(/(' || string_agg(code, '|' ORDER BY code) || ')([-_][a-z]{2,4})?)?(/(latest|stable))?'
        || '(/(index|default|home)(\.[a-z]{3,4})?)?/?(\?((utm\w*|ref|lang|hl|locale)=[^&]*&?)*)?' AS home
    FROM iso_codes WHERE kind = 'language'
), answers AS (
    SELECT
        *,
        regexp_extract(url, '//(?:www\.)?([^/]*)', 1) AS host, regexp_replace(url, $ORIGIN, '') AS path,
        regexp_extract(final_url, '//(?:www\.)?([^/]*)', 1) AS final_host, regexp_replace(final_url, $ORIGIN, '') AS final_path,
        list_filter(string_split(regexp_replace(split_part(path, '?', 1), $STEM_SUFFIX, ''), '/'), lambda name: name <> '') AS names,
        -- One end of a title is the page's own, and the rest is the site's.
        regexp_split_to_array(title, ' [-|–—·•»/] ') AS title_parts
    FROM external_links, homes WHERE state = 'ok'
), judged AS (
    SELECT url, CASE
        WHEN regexp_full_match(path, home) THEN NULL
        WHEN regexp_full_match(final_path, home) AND final_fragment IS NULL AND CASE
            WHEN host = final_host THEN lower(names[-1]) IS DISTINCT FROM lower(trim(final_path, '/'))
            -- Not a short link, and not a project or a section that now has a host of its own.
            ELSE (len(names) > 1 OR regexp_matches(path, '\.[a-z]{3,4}$'))
                AND NOT list_bool_or(list_transform(names, lambda name: len(name) > 2 AND contains(derived.bare_name(final_host), derived.bare_name(name))))
        END THEN 'home_page'
        -- A page about the error has that in its URL, is a numbered report of it, or has more to say.
        WHEN regexp_matches(path, '(?i)(^|[/_.-])404($|[/_.?-])|not.?found') OR regexp_matches(title, '#\d') OR word_count >= 150 THEN NULL
        WHEN regexp_matches(final_path, '(?i)^(/[a-z-]+)?/(404|(page-)?not-?found)(\.\w+|/)?(\?|$)')
            OR derived.says_not_found(title_parts[1]) OR derived.says_not_found(title_parts[-1]) OR derived.says_not_found(heading)
            THEN 'not_found_page'
    END AS ends_at
    FROM answers
)
SELECT
    url,  -- The URL, without a fragment.
    ends_at  -- home_page or not_found_page.
FROM judged WHERE ends_at IS NOT NULL
