-- Where a reference to each URL arrives: at a page, or at a redirect.
CREATE TABLE work.arrivals AS
SELECT
    named.id,
    coalesce(page.id, meant.id) AS node_id,
    meant.outcome IN ('page', 'redirect') AND (NOT meant.blocked OR coalesce(page.blocked, false)) AS is_open,
    coalesce(meant.reason = 'outside_path_prefix', true) OR (meant.reason = 'excluded' AND meant.url ^@ (SELECT site FROM facts.scan))
        OR meant.outcome = 'unrequested' AS is_internal,
    final_page.id AS final_page_id
FROM derived.urls named
JOIN derived.urls meant ON meant.url = if(named.reason = 'twin_origin', coalesce(named.counterpart, named.url), named.url)
JOIN derived.urls final ON final.url = meant.final_url
LEFT JOIN derived.urls page ON page.url = meant.page
LEFT JOIN derived.urls final_page ON final_page.url = final.page
