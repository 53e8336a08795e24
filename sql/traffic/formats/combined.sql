-- nginx and Apache: [host] address identity user [time] "request" status bytes "referrer" "agent". Both write odd bytes as \xHH.
CREATE OR REPLACE VIEW requests AS
WITH parts AS (
    SELECT string_split(CASE WHEN contains(line, '\') THEN replace(replace(replace(line, '\\', '%5C'), '\"', '%22'), '\x', '%') ELSE line END, '"') AS part
    FROM lines
), words AS (
    SELECT string_split(part[1], ' ') AS head, string_split(part[2], ' ') AS request, part[3][2:4] AS status, part[6] AS agent,
        len(part) % 2 = 1 AS is_whole
    FROM parts
)
SELECT
    CASE WHEN len(head) = 7 AND head[2] <> '-' AND regexp_full_match(head[1], '[\w.-]*[A-Za-z][\w.-]*|[\w.-]+:\d+') THEN head[1] END AS host,
    request[1] AS method, request[2] AS target, try_cast(status AS INTEGER) AS status, agent,
    try_strptime(head[-3] || head[-2], '[%d/%b/%Y:%H:%M:%S%z]')::TIMESTAMP AS time,
    is_whole AND time IS NOT NULL AND try_cast(status AS INTEGER) IS NOT NULL AS is_read
FROM words
