-- One missing picture, which pages ask for in several sizes or formats.
SELECT
    id,
    regexp_replace(
        regexp_replace(stem, '(?i)([-_.@](\d+x\d+|\d+w|w\d+|\d(\.\d)?x|\d{3,4}px|small|medium|large|thumb(nail)?|scaled))*\.\w+$', ''),
        '/(\d+x\d+|\d+w|w\d+)/', '/'
    ) AS key,
    'Add the picture ' || verdict.quoted(stem) || ' and its other sizes, or stop using it' AS title
FROM verdict.faults
WHERE is_missing AND regexp_matches(stem, '(?i)\.(avif|gif|jpe?g|png|webp)$')
