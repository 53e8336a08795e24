-- Each redirect, followed to its end.
CREATE TABLE work.chains AS
WITH RECURSIVE walk AS (
    SELECT
        url, [url] AS chain, target AS final_url, permanent, location_fragment AS final_fragment,
        via = 'http' AND location_fragment IS NULL AS keeps_fragment
    FROM work.hops
    UNION ALL
    SELECT
        w.url, list_append(chain, final_url), h.target, w.permanent AND h.permanent,
        -- An HTTP redirect passes a fragment on. A refresh does not.
        coalesce(location_fragment, if(via = 'http', final_fragment, NULL)),
        keeps_fragment AND via = 'http' AND location_fragment IS NULL
    FROM walk w JOIN work.hops h ON h.url = final_url
    WHERE NOT list_contains(chain, final_url) AND len(chain) <= $REDIRECT_HOPS
)
SELECT *, len(chain) AS hops, list_contains(chain, final_url) AS loops
FROM walk
QUALIFY row_number() OVER (PARTITION BY url ORDER BY len(chain) DESC) = 1
