-- More of the baseline is unverified than a release may lose.
SELECT format(
    '{:,} of the baseline''s {:,} URLs could not be compared, since {} is incomplete. That is over the {:g}% which a '
        || 'release may lose, so this diff proves too little. Scan that again without --allow-partial or --max-depth.',
    $unverified, total, if((SELECT complete FROM candidate.scan), 'the baseline', 'the candidate'), $allowed_percent::DOUBLE
) AS complaint
FROM (SELECT $unverified + count(*) AS total FROM candidate.fates(suggest := false) WHERE fate <> 'unverified')
WHERE 100 * $unverified > $allowed_percent::DECIMAL(9, 6) * total
