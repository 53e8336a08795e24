-- Caddy, and Cloudflare's Logpush, whose fields are chosen.
CREATE OR REPLACE VIEW requests AS
WITH entries AS (
    SELECT unnest(from_json(CASE WHEN json_valid(line) THEN line END, '{
        "ts": "VARCHAR", "logger": "VARCHAR", "status": "INTEGER",
        "request": {"host": "VARCHAR", "method": "VARCHAR", "uri": "VARCHAR", "headers": {"User-Agent": ["VARCHAR"]}},
        "EdgeStartTimestamp": "VARCHAR", "EdgeResponseStatus": "INTEGER", "ClientRequestHost": "VARCHAR", "ClientRequestMethod": "VARCHAR",
        "ClientRequestURI": "VARCHAR", "ClientRequestPath": "VARCHAR", "ClientRequestUserAgent": "VARCHAR"
    }'))
    FROM lines
), stamped AS (
    SELECT *, coalesce(ts, EdgeStartTimestamp) AS stamp, try_cast(stamp AS DOUBLE) AS ticks FROM entries
    WHERE coalesce(NOT logger ^@ 'http.log.error', true)  -- Caddy logs a failed request twice
)
SELECT
    coalesce(request.host, ClientRequestHost) AS host,
    coalesce(request.method, ClientRequestMethod, 'GET') AS method,
    coalesce(request.uri, ClientRequestURI, ClientRequestPath) AS target,
    coalesce(status, EdgeResponseStatus) AS status,
    CASE WHEN request IS NULL THEN ClientRequestUserAgent ELSE coalesce(request.headers."User-Agent"[1], '') END AS agent,
    CASE
        WHEN ticks IS NULL THEN try_cast(stamp AS TIMESTAMPTZ)::TIMESTAMP
        ELSE try(make_timestamp((CASE WHEN ticks > 1e17 THEN ticks / 1e3 WHEN ticks > 1e14 THEN ticks WHEN ticks > 1e11 THEN ticks * 1e3 ELSE ticks * 1e6 END)::BIGINT))
    END AS time,
    target IS NOT NULL AS is_read
FROM stamped
