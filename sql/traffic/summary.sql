-- The lines of one source, by the reason that they were left out.
SELECT left_out, sum(lines), arg_max(other_host, (lines, other_host)), bool_or(is_scanned)
FROM sums WHERE source = getvariable('source') GROUP BY left_out
