-- The path of each page from the site's base, without its language, its page number and other numbers.
CREATE TABLE work.page_paths AS
WITH languages AS (
    SELECT DISTINCT regexp_extract(lower(code), $LANGUAGE) AS language
    FROM (SELECT lang AS code FROM facts.documents UNION SELECT code FROM facts.declarations) WHERE code <> ''
), pages AS (
    SELECT
        source_id AS id, s.document_id, url, coalesce(layout, '') AS layout,
        regexp_replace(if(stem || '/' ^@ site, stem[len(site):], regexp_replace(stem, $ORIGIN, '')), $LATER_PAGE, '') AS path,
        lower(nullif(regexp_extract(path, '^/([a-zA-Z]{2,3})(?:[-_]\w{2,4})*(?:/|$)', 1), '')) IN (FROM languages) AS has_language,
        list_filter(regexp_extract_all(url, '[?&]([^=&]+)=', 1), lambda name: NOT canonicalized AND name NOT IN ('page', 'paged')) AS parameters
    FROM derived.sources s JOIN work.answers a ON a.id = source_id JOIN facts.documents d ON d.id = s.document_id, facts.scan
)
SELECT
    id, document_id, url, layout,
    list_transform(string_split(path, '/')[if(has_language, 3, 2):], lambda part: regexp_replace(part, '^\d+$', '{n}')) AS parts,
    coalesce('?' || nullif(array_to_string(list_sort(parameters), '&'), ''), '') AS query,
    -- The last part names the page. A wiki's namespace stays, as in Category:Ferns but not in Ferns:_A_Guide.
    '/' || coalesce(array_to_string(parts[:-2] || [regexp_extract(parts[-1], '^([^:]+:)[^_]', 1) || '*'], '/'), '') || query AS shape
FROM pages
