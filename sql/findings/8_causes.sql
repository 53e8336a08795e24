-- Gives each error and warning one cause: the author's own change, or else the offer that most findings have.
CREATE OR REPLACE TABLE verdict.chosen AS
WITH best AS (
    SELECT DISTINCT ON (id) *
    FROM (SELECT *, count(DISTINCT id) OVER (PARTITION BY kind, key) AS size FROM verdict.offers WHERE title IS NOT NULL AND key IS NOT NULL)
    ORDER BY is_changed DESC, size DESC, edit_line IS NULL, kind, key, title
), shared AS (
    FROM best QUALIFY is_changed OR count(*) OVER (PARTITION BY kind, key) > 1
), own AS (
    SELECT
        id, position, coalesce(kind, 'single') AS kind, coalesce(s.key, fingerprint) AS key,
        coalesce(s.title, concat(
            verdict.quoted(url), ' (' || verdict.quoted(nullif(faults.key, '')) || ')', ': ', advice, if(safe, '. Use ', '. Try ') || verdict.quoted(evidence ->> 'suggestion')
        )) || '.' AS title,
        edit_file, edit_line, coalesce(is_changed, false) AS is_changed
    FROM verdict.faults LEFT JOIN shared s USING (id)
), leaders AS (
    SELECT id, arg_min(leader, own.position) AS leader, min(c.kind) AS consequence
    FROM (FROM verdict.consequences WHERE leader NOT IN (SELECT id FROM verdict.consequences)) c
    JOIN (SELECT id AS leader, position FROM own) own USING (leader)
    WHERE id NOT IN (SELECT id FROM shared WHERE is_changed)
    GROUP BY id
)
SELECT f.id, leader IS NOT NULL AS follows, consequence, md5(kind || ' ' || own.key)[:12] AS cause, own.* EXCLUDE (id, key)
FROM verdict.faults f LEFT JOIN leaders USING (id) JOIN own ON own.id = coalesce(leader, f.id);

INSERT INTO verdict.caused SELECT id, cause FROM verdict.chosen;

INSERT INTO verdict.causes BY NAME
WITH firsts AS (
    SELECT DISTINCT ON (cause)
        * REPLACE (min(position) OVER alike AS position, coalesce(nullif(kind, 'single'), min(consequence) OVER alike, 'single') AS kind),
        count(*) OVER alike AS findings
    FROM verdict.chosen WINDOW alike AS (PARTITION BY cause) ORDER BY len(title), chosen.position
), lines AS (
    -- What was observed is no place to edit while something declares it.
    SELECT
        cause, bool_or(p.is_changed) AS is_changed,
        if(count(*) = count(p.edit_file) AND min((p.edit_file, p.edit_line)) IS NOT DISTINCT FROM max((p.edit_file, p.edit_line)),
            any_value({file: p.edit_file, line: p.edit_line}), NULL) AS sole
    FROM (FROM verdict.fault_places QUALIFY is_observed = min(is_observed) OVER (PARTITION BY id)) p JOIN verdict.chosen USING (id)
    WHERE NOT follows
    GROUP BY cause
), reach AS (
    SELECT cause, count(DISTINCT page) AS pages
    FROM verdict.concerned JOIN verdict.chosen USING (id) JOIN urls USING (url)
    GROUP BY cause
)
SELECT
    cause AS id, kind, title,
    coalesce(edit_file, sole.file) AS edit_file, if(firsts.edit_file IS NULL, sole.line, edit_line) AS edit_line,
    findings, coalesce(pages, 0) AS pages, NULL::BIGINT AS clicks, firsts.is_changed OR coalesce(lines.is_changed, false) AS is_changed,
    row_number() OVER (ORDER BY findings DESC, position) AS position
FROM firsts LEFT JOIN lines USING (cause) LEFT JOIN reach USING (cause);

DROP TABLE verdict.chosen;
DROP TABLE verdict.offers;
DROP TABLE verdict.fault_places;
DROP TABLE verdict.faults
