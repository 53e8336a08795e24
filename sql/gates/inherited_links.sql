-- External URLs that the baseline referred to already. Their decay is not this change's fault.
SELECT url FROM candidate.external_links WHERE state <> 'ok' AND url IN (SELECT target FROM baseline.edges)
