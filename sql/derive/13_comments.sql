-- The manual's schema page is made from these.

COMMENT ON TABLE scan IS 'The one row about this scan.';
COMMENT ON COLUMN scan.schema_version IS 'The version of the stored tables.';
COMMENT ON COLUMN scan.tool_version IS 'The crawlcontract that wrote the snapshot.';
COMMENT ON COLUMN scan.site IS 'The public origin and base path.';
COMMENT ON COLUMN scan.mode IS 'directory or live.';
COMMENT ON COLUMN scan.complete IS 'Nothing was left unread.';
COMMENT ON COLUMN scan.scanned_at IS 'When the crawl ended, in UTC.';
COMMENT ON COLUMN scan.site_from IS 'Where the address came from: flag, entry URL, canonical, sitemap or default.';
COMMENT ON COLUMN scan.directory IS 'The build directory, from the top of the repository.';
COMMENT ON COLUMN scan.host IS 'The host that a directory scan modelled.';
COMMENT ON COLUMN scan.entry_url IS 'Where reachability starts.';
COMMENT ON COLUMN scan.entry_page IS 'The page that the entry URL ends at.';
COMMENT ON COLUMN scan.allowed_origins IS 'The origins of --allow-host.';
COMMENT ON COLUMN scan.path_prefix IS 'The value of --path-prefix.';
COMMENT ON COLUMN scan.robots_agent IS 'The agent whose verdicts are modelled.';
COMMENT ON COLUMN scan.extracts IS 'The names of the extracts that were recorded.';
COMMENT ON COLUMN scan.unvisited_urls IS 'How many URLs a limit kept from being requested.';
COMMENT ON COLUMN scan.failed_urls IS 'How many URLs were requested and not read.';
COMMENT ON COLUMN scan.soft_404_url IS 'A made-up URL, if it answered 200.';
COMMENT ON COLUMN scan.max_pages IS 'The page budget.';
COMMENT ON COLUMN scan.timeout_seconds IS 'The value of --timeout.';
COMMENT ON COLUMN scan.concurrency IS 'The value of --concurrency.';
COMMENT ON COLUMN scan.max_requests_per_second IS 'The rate limit; 0 is none.';

COMMENT ON VIEW urls IS 'An address that was seen.';
COMMENT ON COLUMN urls.url IS 'The address, without a fragment.';
COMMENT ON COLUMN urls.outcome IS 'page, file, error_page, catch_all, redirect, dead, unverified, unrequested, outside, skipped or invalid.';
COMMENT ON COLUMN urls.status IS 'The HTTP status, if it was requested.';
COMMENT ON COLUMN urls.content_type IS 'The Content-Type of the answer.';
COMMENT ON COLUMN urls.redirect_to IS 'Where it redirects, by HTTP or by a refresh.';
COMMENT ON COLUMN urls.blocked IS 'robots.txt denies it to the modelled agent.';
COMMENT ON COLUMN urls.page IS 'The URL of the page that it spells.';
COMMENT ON COLUMN urls.file IS 'The file that is served.';
COMMENT ON COLUMN urls.noindex IS 'A meta tag or a header keeps it out of the index.';
COMMENT ON COLUMN urls.canonical IS 'Its effective canonical.';
COMMENT ON COLUMN urls.canonicalized IS 'Its canonical is another URL.';
COMMENT ON COLUMN urls.in_sitemap IS 'A sitemap lists this very spelling.';
COMMENT ON COLUMN urls.linked IS 'A link names it.';
COMMENT ON COLUMN urls.embedded IS 'A page loads it as an asset.';
COMMENT ON COLUMN urls.final_url IS 'Where its redirects end; else the URL itself.';
COMMENT ON COLUMN urls.final_outcome IS 'The outcome there, or loop.';
COMMENT ON COLUMN urls.final_status IS 'The status there.';
COMMENT ON COLUMN urls.reason IS 'Why it was not requested.';
COMMENT ON COLUMN urls.failure IS 'Why it is unverified: network_error, timeout, tls_error, http_status or parsing_error.';
COMMENT ON COLUMN urls.answer IS 'Its answer in words.';
COMMENT ON COLUMN urls.counterpart IS 'The URL of the site that a twin origin, or a URL without the base path, may mean.';
COMMENT ON COLUMN urls.stem IS 'The URL less its query, index.html, .html and trailing slash.';
COMMENT ON COLUMN urls.section IS 'The top-level folder of the site that holds it.';
COMMENT ON COLUMN urls.origin IS 'Its scheme, host and port.';
COMMENT ON COLUMN urls.other_domain IS 'It is on a public domain that is not the site''s own.';

COMMENT ON TABLE pages IS 'A page: a URL of the site that answers 200 with HTML, once for all its spellings.';
COMMENT ON COLUMN pages.url IS 'The spelling that its canonical names, else the sitemap, else the plainest.';
COMMENT ON COLUMN pages.file IS 'Its file in the build directory.';
COMMENT ON COLUMN pages.title IS 'Its <title>.';
COMMENT ON COLUMN pages.description IS 'Its meta description.';
COMMENT ON COLUMN pages.lang IS 'The lang of <html>.';
COMMENT ON COLUMN pages.canonical IS 'The first canonical in <head>, else that of the Link header.';
COMMENT ON COLUMN pages.noindex IS 'A meta tag or a header keeps it out of the index.';
COMMENT ON COLUMN pages.blocked IS 'robots.txt denies it.';
COMMENT ON COLUMN pages.indexable IS 'Not blocked, not noindex, and its canonical is absent or itself.';
COMMENT ON COLUMN pages.state IS 'indexable, or the first reason why not: blocked, noindex or canonicalized.';
COMMENT ON COLUMN pages.in_sitemap IS 'A sitemap lists one of its spellings.';
COMMENT ON COLUMN pages.reachable IS 'Found from the entry by links, frames, redirects, canonicals or hreflang.';
COMMENT ON COLUMN pages.depth IS 'Clicks from the entry.';
COMMENT ON COLUMN pages.inlinks IS 'How many other pages link to it, directly or through redirects.';
COMMENT ON COLUMN pages.outlinks IS 'How many distinct internal targets it links to.';
COMMENT ON COLUMN pages.word_count IS 'Words of the main content.';
COMMENT ON COLUMN pages.heading_count IS 'Headings of the main content.';
COMMENT ON COLUMN pages.content_hash IS 'A hash of the main content''s text.';
COMMENT ON COLUMN pages.structure_hash IS 'A hash of the main content''s headings, paragraphs, lists and the like.';
COMMENT ON COLUMN pages.body_hash IS 'A hash of its bytes.';
COMMENT ON COLUMN pages.section IS 'The top-level folder that holds it.';

COMMENT ON VIEW edges IS 'One occurrence of a reference.';
COMMENT ON COLUMN edges.source IS 'The page, error page or redirect that holds it.';
COMMENT ON COLUMN edges.target IS 'The URL that it names, without the fragment.';
COMMENT ON COLUMN edges.target_page IS 'The page that the target spells.';
COMMENT ON COLUMN edges.kind IS 'link, asset, canonical, hreflang or redirect.';
COMMENT ON COLUMN edges.fragment IS 'A link''s fragment, without #.';
COMMENT ON COLUMN edges.text IS 'A link''s text, an image''s alt, or an hreflang code.';
COMMENT ON COLUMN edges.rel IS 'The rel attribute.';
COMMENT ON COLUMN edges.region IS 'main, nav, header, footer, aside or body; for other kinds, how it is declared.';
COMMENT ON COLUMN edges.element IS 'The HTML element of a link or asset.';
COMMENT ON COLUMN edges.file IS 'The file that holds it.';
COMMENT ON COLUMN edges.line IS 'Its line there.';

COMMENT ON VIEW links IS 'A URL that <a> or <area> names, with its fragment.';
COMMENT ON COLUMN links.url IS 'The URL with its fragment.';
COMMENT ON COLUMN links.fetch_url IS 'The URL without it.';
COMMENT ON COLUMN links.fragment IS 'The fragment, without #.';
COMMENT ON COLUMN links.count IS 'How often it is linked.';
COMMENT ON COLUMN links.page_count IS 'From how many pages.';
COMMENT ON COLUMN links.skipped IS 'Why it was not checked.';
COMMENT ON COLUMN links.problem IS 'http_status, network_error, timeout, tls_error, too_many_redirects, missing_fragment or parsing_error.';
COMMENT ON COLUMN links.ok IS 'Checked, and without a problem.';
COMMENT ON COLUMN links.dead IS '404, 410, a network, time-out or TLS failure, or a missing fragment.';
COMMENT ON COLUMN links.non_200 IS 'It ends at another status than 200.';
COMMENT ON COLUMN links.status_code IS 'The status at the end of its redirects.';
COMMENT ON COLUMN links.final_url IS 'Where its redirects end.';
COMMENT ON COLUMN links.content_type IS 'The Content-Type there.';
COMMENT ON COLUMN links.error IS 'What went wrong, in words.';

COMMENT ON TABLE redirects IS 'A URL that redirects.';
COMMENT ON COLUMN redirects.url IS 'The redirecting URL.';
COMMENT ON COLUMN redirects.target IS 'Its next hop.';
COMMENT ON COLUMN redirects.via IS 'http or refresh.';
COMMENT ON COLUMN redirects.permanent IS 'Every hop from here on is permanent.';
COMMENT ON COLUMN redirects.hops IS 'How many hops follow from here; counting stops at 21.';
COMMENT ON COLUMN redirects.chain IS 'The redirecting URLs from here on, in order.';
COMMENT ON COLUMN redirects.final_url IS 'Where the chain ends, or closes.';
COMMENT ON COLUMN redirects.loops IS 'The chain holds a cycle.';
COMMENT ON COLUMN redirects.is_start IS 'A chain is entered here.';
COMMENT ON COLUMN redirects.file IS 'The stub, or the file of the rule.';
COMMENT ON COLUMN redirects.line IS 'The line there.';

COMMENT ON TABLE directives IS 'One robots directive that applies to a URL.';
COMMENT ON COLUMN directives.url IS 'The URL.';
COMMENT ON COLUMN directives.artifact IS 'meta, header or robots.txt.';
COMMENT ON COLUMN directives.agent IS 'The agent that it addresses; * is all.';
COMMENT ON COLUMN directives.directive IS 'Its name, in lower case.';
COMMENT ON COLUMN directives.value IS 'Its value, or the pattern of a Disallow.';
COMMENT ON COLUMN directives.file IS 'The file that holds it.';
COMMENT ON COLUMN directives.line IS 'Its line there.';
COMMENT ON COLUMN directives.noindex IS 'It keeps the URL out of the index.';

COMMENT ON TABLE declarations IS 'A canonical or an alternate that is declared for a page, effective or not.';
COMMENT ON COLUMN declarations.url IS 'The page.';
COMMENT ON COLUMN declarations.kind IS 'canonical or hreflang.';
COMMENT ON COLUMN declarations.target IS 'The URL that it names.';
COMMENT ON COLUMN declarations.code IS 'The hreflang code.';
COMMENT ON COLUMN declarations.artifact IS 'html, header or sitemap.';
COMMENT ON COLUMN declarations.source IS 'The page or the sitemap that holds it.';
COMMENT ON COLUMN declarations.file IS 'The file that holds it.';
COMMENT ON COLUMN declarations.line IS 'Its line there.';
COMMENT ON COLUMN declarations.position IS 'Its order in that artifact.';
COMMENT ON COLUMN declarations.in_head IS 'False for a tag after <head> has ended, which is ignored.';

COMMENT ON TABLE canonicals IS 'A page''s effective canonical.';
COMMENT ON COLUMN canonicals.url IS 'The page.';
COMMENT ON COLUMN canonicals.target IS 'The URL that it names.';
COMMENT ON COLUMN canonicals.artifact IS 'html or header.';
COMMENT ON COLUMN canonicals.file IS 'The file that holds it.';
COMMENT ON COLUMN canonicals.line IS 'Its line there.';
COMMENT ON COLUMN canonicals.in_cycle IS 'Following canonicals leads back to this page.';

COMMENT ON VIEW hreflang IS 'An alternate of a page, from its HTML, a header or a sitemap.';
COMMENT ON COLUMN hreflang.url IS 'The declaring page.';
COMMENT ON COLUMN hreflang.code IS 'The code, as written.';
COMMENT ON COLUMN hreflang.target IS 'The alternate.';
COMMENT ON COLUMN hreflang.target_page IS 'The page that the alternate spells.';
COMMENT ON COLUMN hreflang.artifact IS 'html, header or sitemap.';
COMMENT ON COLUMN hreflang.source IS 'The page or the sitemap that holds it.';
COMMENT ON COLUMN hreflang.file IS 'The file that holds it.';
COMMENT ON COLUMN hreflang.line IS 'Its line there.';

COMMENT ON TABLE sitemaps IS 'A sitemap that is declared or was found.';
COMMENT ON COLUMN sitemaps.url IS 'Its URL.';
COMMENT ON COLUMN sitemaps.file IS 'Its file.';
COMMENT ON COLUMN sitemaps.state IS 'read, absent or unread.';
COMMENT ON COLUMN sitemaps.form IS 'urlset, index, text, rss or atom, if it is well-formed.';
COMMENT ON COLUMN sitemaps.detail IS 'Why it is absent or unread.';
COMMENT ON COLUMN sitemaps.entries IS 'How many pages it lists.';
COMMENT ON COLUMN sitemaps.declared IS 'robots.txt, a <link>, an index or --sitemap names it.';

COMMENT ON TABLE sitemap_entries IS 'One entry of a sitemap.';
COMMENT ON COLUMN sitemap_entries.sitemap IS 'The sitemap''s URL.';
COMMENT ON COLUMN sitemap_entries.url IS 'The URL that it lists.';
COMMENT ON COLUMN sitemap_entries.lastmod IS 'Its date, as written.';
COMMENT ON COLUMN sitemap_entries.file IS 'The sitemap''s file.';
COMMENT ON COLUMN sitemap_entries.line IS 'Its line there.';
COMMENT ON COLUMN sitemap_entries.absolute IS 'False for an entry that is no absolute URL, which stays as written.';

COMMENT ON TABLE sitemap_flaws IS 'Something wrong with a sitemap as a file.';
COMMENT ON COLUMN sitemap_flaws.sitemap IS 'The sitemap''s URL.';
COMMENT ON COLUMN sitemap_flaws.kind IS 'absent, malformed, over_limit, cycle, leading_space, wrong_namespace or nested_index.';
COMMENT ON COLUMN sitemap_flaws.detail IS 'The flaw in words.';
COMMENT ON COLUMN sitemap_flaws.source IS 'The URL where it shows.';
COMMENT ON COLUMN sitemap_flaws.file IS 'That URL''s file.';
COMMENT ON COLUMN sitemap_flaws.line IS 'The line there.';
COMMENT ON COLUMN sitemap_flaws.fatal IS 'A search engine refuses the sitemap for it.';

COMMENT ON VIEW anchors IS 'An id, or the name of an <a>, on a page.';
COMMENT ON COLUMN anchors.url IS 'The page.';
COMMENT ON COLUMN anchors.name IS 'What a fragment must say to reach it.';

COMMENT ON VIEW headings IS 'A heading of a page.';
COMMENT ON COLUMN headings.url IS 'The page.';
COMMENT ON COLUMN headings.position IS 'Its order on the page.';
COMMENT ON COLUMN headings.level IS '1 to 6.';
COMMENT ON COLUMN headings.text IS 'Its text.';
COMMENT ON COLUMN headings.line IS 'Its line.';

COMMENT ON VIEW headers IS 'A response header. Cookies and credentials are left out.';
COMMENT ON COLUMN headers.url IS 'The URL that answered.';
COMMENT ON COLUMN headers.name IS 'The name, in lower case.';
COMMENT ON COLUMN headers.value IS 'The value of one header line.';
COMMENT ON COLUMN headers.file IS 'The host''s file that sets it.';
COMMENT ON COLUMN headers.line IS 'The line there.';

COMMENT ON TABLE jsonld IS 'A JSON-LD node: a block, an item of its array, or a member of its @graph.';
COMMENT ON COLUMN jsonld.url IS 'The page.';
COMMENT ON COLUMN jsonld.position IS 'Its order on the page.';
COMMENT ON COLUMN jsonld.type IS 'Its first @type.';
COMMENT ON COLUMN jsonld.value IS 'The node, as JSON.';
COMMENT ON COLUMN jsonld.valid IS 'False for a block that is no JSON.';
COMMENT ON COLUMN jsonld.invalid_text IS 'The text of such a block.';
COMMENT ON COLUMN jsonld.line IS 'The line of its <script>.';

COMMENT ON VIEW extracts IS 'One match of an [extract] selector.';
COMMENT ON COLUMN extracts.url IS 'The page.';
COMMENT ON COLUMN extracts.name IS 'The name in the policy.';
COMMENT ON COLUMN extracts.value IS 'The element''s text, or its attribute.';
COMMENT ON COLUMN extracts.position IS 'Its order on the page.';
COMMENT ON COLUMN extracts.line IS 'Its line.';

COMMENT ON TABLE reached IS 'A page or a redirect that is reachable, with the step before it.';
COMMENT ON COLUMN reached.url IS 'The page or redirect.';
COMMENT ON COLUMN reached.depth IS 'Clicks from the entry.';
COMMENT ON COLUMN reached.reached_from IS 'The URL before it on a shortest path.';

COMMENT ON TABLE signals IS 'A place that says something about a URL.';
COMMENT ON COLUMN signals.url IS 'The URL.';
COMMENT ON COLUMN signals.signal IS 'sitemap, blocked, noindex, canonical, or answer for a stub or a host''s rule.';
COMMENT ON COLUMN signals.source IS 'The URL of the place.';
COMMENT ON COLUMN signals.file IS 'Its file.';
COMMENT ON COLUMN signals.line IS 'Its line.';
COMMENT ON COLUMN signals.note IS 'What it says.';

COMMENT ON VIEW places IS 'Signals, links and assets, in the columns that locate a finding.';
COMMENT ON COLUMN places.url IS 'The URL that the place speaks of.';
COMMENT ON COLUMN places.signal IS 'As in signals, or link or asset.';
COMMENT ON COLUMN places.role IS 'declared or observed.';
COMMENT ON COLUMN places.source IS 'The URL of the place.';
COMMENT ON COLUMN places.source_file IS 'Its file.';
COMMENT ON COLUMN places.line IS 'Its line.';
COMMENT ON COLUMN places.source_note IS 'What it says.';

COMMENT ON TABLE near_misses IS 'A missing URL whose likely cause is known.';
COMMENT ON COLUMN near_misses.url IS 'The missing URL.';
COMMENT ON COLUMN near_misses.suggestion IS 'The URL that was probably meant, if one exists.';
COMMENT ON COLUMN near_misses.cause IS 'The cause, as a phrase that follows a count.';

COMMENT ON TABLE gaps IS 'Something that the scan could not check.';
COMMENT ON COLUMN gaps.subject IS 'What.';
COMMENT ON COLUMN gaps.reason IS 'Why.';

COMMENT ON TABLE unmet_needs IS 'A fact that rules may need, and that this scan lacks.';
COMMENT ON COLUMN unmet_needs.need IS 'complete, assets, probe or sitemaps.';
COMMENT ON COLUMN unmet_needs.reason IS 'Why it is lacking.';

COMMENT ON TABLE notices IS 'Advice about the scan.';
COMMENT ON COLUMN notices.notice IS 'The advice.';

COMMENT ON TABLE iso_codes IS 'A code that hreflang may use.';
COMMENT ON COLUMN iso_codes.kind IS 'language, script or region.';
COMMENT ON COLUMN iso_codes.code IS 'The code, in lower case.';

COMMENT ON VIEW redirect_hops IS 'One hop of a redirect chain, in the columns that a rule returns.';
COMMENT ON COLUMN redirect_hops.url IS 'Where the chain starts.';
COMMENT ON COLUMN redirect_hops.source IS 'The URL that redirects.';
COMMENT ON COLUMN redirect_hops.source_file IS 'The stub or the rule file.';
COMMENT ON COLUMN redirect_hops.line IS 'The line in that file.';
COMMENT ON COLUMN redirect_hops.source_note IS 'Where the hop leads.';
