-- What host_answers() reads where crawlcontract did not attach the baseline, and so filled no table for it.
CREATE TABLE derived.no_host_answers AS
SELECT '' AS url, '' AS target, false AS permanent, false AS unmodelled WHERE false
