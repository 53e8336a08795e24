-- A URL that the scan saw.
CREATE VIEW urls AS
SELECT
    url,  -- The URL, without a fragment.
    outcome,  -- page, file, error_page, catch_all, redirect, dead, unverified, unrequested, outside, skipped or invalid.
    status,  -- The HTTP status, if it was requested.
    content_type,  -- The Content-Type of the response.
    redirect_to,  -- Where it redirects, by HTTP or by a refresh.
    blocked,  -- robots.txt blocks it for the crawler of --robots-agent.
    page,  -- The URL of the page that it is a variant of. Where GitHub shows Markdown, the URL itself.
    file,  -- The file that is served.
    noindex,  -- A meta tag or a header keeps it out of the index.
    canonical,  -- The canonical that counts for it.
    canonicalized,  -- Its canonical is another URL.
    in_sitemap,  -- A sitemap lists this exact URL.
    linked,  -- A link points to it.
    embedded,  -- A page loads it as an asset.
    final_url,  -- Where its redirects end, or the URL itself.
    final_outcome,  -- The outcome there, or loop.
    final_status,  -- The status there.
    reason,  -- Why it was not requested.
    failure,  -- Why it is unverified: network_error, timeout, tls_error, http_status, parsing_error, or given_up if the server was down.
    answer,  -- Its response in words.
    counterpart,  -- The URL of the site that a twin or preview host, or a URL without the base path, may mean.
    stem,  -- The URL without its query, index.html, .html and trailing slash.
    section,  -- The top-level folder of the site that holds it.
    origin,  -- Its scheme, host and port.
    other_domain,  -- It is on a public domain that is not the site's own.
    size,  -- The size of its body in bytes, where that is known.
    excluded_by,  -- The first thing that keeps it out of the index: blocked, noindex or canonicalized.
    stable_url,  -- The variant of its page that fingerprints use.
    has_base,  -- Its HTML has a <base href>.
    usages,  -- Each way in which it is referred to, as in edges.usage.
    missing,  -- It returns an error status, or a 2xx that is certainly a not-found page.
    final_missing,  -- The URL where its redirects end is missing, or they end at the error page.
    host AS hostname,  -- Its host name.
    host_kind,  -- development or preview, for a URL on such a host that is not the site's own.
    preview_service,  -- That preview host is on a service where anybody can publish, such as netlify.app.
    other_port,  -- It is on the site's host, but at another port.
    redirect_target,  -- A redirect leads to it.
    error_page_only,  -- It is an asset that no page but an error page names.
    format,  -- What its body was read as: html, css, feed, xml, manifest, llms or markdown.
    flaw,  -- Why that feed or manifest could not be parsed.
    flaw_line,  -- The line of that flaw.
    seconds,  -- The time that a live response took, without waits and earlier tries.
    unread,  -- It could not be read, or a limit kept it from being requested. That makes the scan incomplete.
    segment  -- The segment of the page that it is a variant of.
FROM derived.urls
