-- External URLs that the baseline referred to already. Their decay is not this change's fault.
-- An older release stored them with other escapes.
SELECT url FROM candidate.external_links
WHERE url IN (SELECT target FROM baseline.edges)
   OR try(url_decode(url)) IN (SELECT try(url_decode(url)) FROM baseline.urls, baseline.unmet_needs WHERE need = 'escapes')
UNION ALL
SELECT url || '#' || fragment FROM candidate.missing_external_anchors
SEMI JOIN (SELECT target AS url, fragment FROM baseline.edges) USING (url, fragment)
