-- Where the candidate's host rules send the baseline's URLs that it never met. Only crawlcontract itself fills this.
CREATE MACRO host_answers() AS TABLE
SELECT
    url,  -- The URL in the baseline.
    target,  -- Where its redirects end.
    permanent,  -- Every hop is permanent.
    unmodelled  -- A proxy or a function handles it.
FROM (SELECT unnest(from_json(
    coalesce(getvariable('host_answers')::VARCHAR, '[]'),
    '[{"url": "VARCHAR", "target": "VARCHAR", "permanent": "BOOLEAN", "unmodelled": "BOOLEAN"}]'
), recursive := true))
