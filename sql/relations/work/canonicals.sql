-- The canonical that counts for each URL.
CREATE TABLE work.canonicals AS
SELECT url, target, written, artifact, file, line
FROM work.declared
WHERE kind = 'canonical' AND in_head
QUALIFY row_number() OVER (PARTITION BY url ORDER BY artifact = 'header', position) = 1
