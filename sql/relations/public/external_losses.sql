-- A URL on another site that answers without an error, but not with the page that it names.
CREATE VIEW external_losses AS
WITH answers AS (
    SELECT
        *,
        -- A host, then perhaps a language, a version's alias, the name of an index, and parameters that choose no page.
        '(?i)https?://[^/]*(/[a-z]{2}([-_][a-z]{2,4})?)?(/(latest|stable))?(/((index|default|home)(\.[a-z]{3,4})?)?)?/?'
            || '(\?((utm_\w+|ref|lang|hl|locale)=[^&]*&?)*)?' AS home,
        regexp_extract(url, '//(?:www\.)?([^/]*)', 1) AS host, regexp_replace(url, $ORIGIN, '') AS path,
        regexp_extract(final_url, '//(?:www\.)?([^/]*)', 1) AS final_host, regexp_replace(final_url, $ORIGIN, '') AS final_path,
        list_filter(string_split(regexp_replace(split_part(path, '?', 1), $STEM_SUFFIX, ''), '/'), lambda name: name <> '') AS names,
        -- The first part of a title is the page's own, and the rest is the site's.
        '(?i)[^\pL\pN]*((oops|sorry)\W+)?((http )?(error )?404( error)?\W*)?('
            || '(the |this )?((page|file|document|article|content|resource) )?((was |is )?not|(cannot|can.t|could not) be) found|page does(n.t| not) exist'
            || '|(seite )?nicht gefunden|page (introuvable|non trouvée)|página (no|não) encontrada|pagina (non trovata|niet gevonden)'
            || '|страница не найдена|ページが見つかりません(でした)?|页面(未找到|不存在)|(http )?(error )?404( error)?'
            || ')(\W+(error )?404)?[^\pL\pN]*' AS not_found,
        regexp_split_to_array(title, ' [-|–—·•»/] |: ') AS title_parts
    FROM external_links WHERE state = 'ok'
), judged AS (
    SELECT url, CASE
        WHEN regexp_full_match(url, home) THEN NULL
        WHEN regexp_full_match(final_url, home) AND final_fragment IS NULL AND CASE
            WHEN host = final_host THEN lower(names[-1]) IS DISTINCT FROM lower(trim(final_path, '/'))
            -- Not a short link, and not a project or a section that now has a host of its own.
            ELSE (len(names) > 1 OR regexp_matches(path, '\.[a-z]{3,4}$'))
                AND NOT list_bool_or(list_transform(names, lambda name: len(name) > 2 AND contains(derived.bare_name(final_host), derived.bare_name(name))))
        END THEN 'home_page'
        -- A page about the error has that in its URL, or is a numbered report of it.
        WHEN regexp_matches(path, '(?i)(^|\D)404(\D|$)|not.?found') OR regexp_matches(title, '#\d') THEN NULL
        WHEN regexp_full_match(title_parts[1], not_found) OR regexp_full_match(title_parts[-1], not_found) OR regexp_full_match(heading, not_found)
            THEN 'not_found_page'
    END AS ends_at
    FROM answers
)
SELECT
    url,  -- The URL, without a fragment.
    ends_at  -- home_page or not_found_page.
FROM judged WHERE ends_at IS NOT NULL
