-- Each line as one value. One that is too long, or is no text, goes to reject_errors.
DROP TABLE IF EXISTS reject_errors;
DROP TABLE IF EXISTS reject_scans;
CREATE OR REPLACE VIEW lines AS
FROM read_csv(
    getvariable('files'), compression = getvariable('compression'), encoding = getvariable('encoding'),
    columns = {line: 'VARCHAR'}, delim = E'\x01', quote = '', escape = '', header = false, auto_detect = false, hive_partitioning = false,
    strict_mode = false, store_rejects = true
)
WHERE line IS NOT NULL AND NOT line ^@ '#'
