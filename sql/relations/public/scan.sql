-- The one row about this scan.
CREATE TABLE scan AS
WITH unread AS (
    SELECT
        count(*) FILTER (counts_as = 'unvisited') AS unvisited_urls,
        count(*) FILTER (counts_as = 'failed') AS failed_urls
    FROM work.unread
), ignored AS (
    SELECT list_sort(coalesce(list(DISTINCT directive), [])) AS ignored_directives,
        list_has_any(ignored_directives, ['noindex', 'none']) AS noindex_ignored
    FROM work.stated_directives WHERE is_sitewide
)
SELECT
    schema_version,  -- The version of the stored tables.
    tool_version,  -- The crawlcontract that wrote the snapshot.
    site,  -- The public origin and base path, or repo:/ where only Markdown files were read.
    mode,  -- directory, live or markdown.
    unvisited_urls + failed_urls = 0 AS complete,  -- Nothing was left unread.
    scanned_at,  -- When the crawl ended, in UTC.
    site_from,  -- Where the site's URL came from: flag, entry URL, canonical, sitemap or default.
    directory,  -- The build directory, from the top of the repository.
    s.host,  -- The host that a directory scan modelled.
    entry.url AS entry_url,  -- Where reachability starts.
    final.page AS entry_page,  -- The page that the entry URL ends at.
    allowed_origins,  -- The origins of --allow-host.
    path_prefix,  -- The value of --path-prefix.
    robots_agent,  -- The crawler whose robots rules were applied.
    extracts,  -- The names of the extracts that were recorded.
    unvisited_urls,  -- How many URLs a limit kept from being requested.
    failed_urls,  -- How many URLs were requested and not read.
    if(catch_all OR final.page IN (SELECT final_page FROM derived.probe), probe_url, NULL)
        AS soft_404_url,  -- A made-up URL, if it returned a 2xx or redirected to the entry page.
    max_pages,  -- The page budget.
    timeout_seconds,  -- The value of --timeout.
    concurrency,  -- The value of --concurrency.
    max_requests_per_second,  -- The rate limit, or 0 for none.
    regexp_extract(site, $ORIGIN) AS site_origin,  -- The public origin alone.
    (SELECT split_part(location, '?', 1) FROM derived.probe) AS made_up_target,  -- Where a made-up URL redirects, without the query.
    excluded,  -- The patterns of --exclude, as one regular expression.
    coalesce(s.external, false) AS external,  -- External links were checked.
    coalesce(rendered, false) AS rendered,  -- It ran with --render or --render-all.
    unread_configuration,  -- The configuration files of other hosts that were found and not read.
    recorded_version,  -- The schema version that the scan wrote. Facts that a later version added are missing.
    s.scope,  -- The mode, and the flags and robots.txt rules that decide how much of the site it saw.
    if(mode = 'live', regexp_extract(admitted_origins[1], '^https?://(\[.*?\]|[^/:]+)', 1), NULL) AS server_hostname,  -- The host that a live scan sent its requests to.
    host_configuration,  -- The host's configuration files that a directory scan read.
    ignored_directives,  -- Those that every page has, and that --ignore-sitewide-noindex set aside.
    (SELECT count(*) FROM facts.markdown_files) AS markdown_files,  -- How many Markdown files were checked.
    noindex_ignored,  -- One of those is noindex.
    noindex_ignored AND NOT EXISTS (FROM facts.sitemaps WHERE state = 'read')
        AS sitemaps_withheld  -- Every page has noindex and there is no sitemap, as on a staging site. Its sitemaps are then not compared.
FROM facts.scan s
JOIN derived.urls entry ON entry.id = entry_id
JOIN derived.urls final ON final.url = entry.final_url, facts.version, unread, ignored
