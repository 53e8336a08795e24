-- Where the candidate's host rules send the baseline's URLs that it never met. It is empty in other clients.
CREATE MACRO host_answers(new := 'candidate') AS TABLE
SELECT
    url,  -- The URL in the baseline.
    target,  -- Where its redirects end.
    permanent,  -- Every hop is permanent.
    unmodelled  -- A proxy or a function handles it.
FROM query_table(coalesce(getvariable('host_answers')::VARCHAR, new || '.derived.no_host_answers'))
