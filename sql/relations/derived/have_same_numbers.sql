-- `1.10` is not `11.0`. A generator may drop the dots of a number that stands before a title, so `110-notes` can be `1.10-notes`.
CREATE MACRO derived.have_same_numbers(a, b) AS
regexp_extract_all(a, '\d+') = regexp_extract_all(b, '\d+')
OR regexp_extract_all(regexp_extract(a, '(\PL*?)(\.[a-zA-Z]\w*)?$', 1), '\d+') = regexp_extract_all(regexp_extract(b, '(\PL*?)(\.[a-zA-Z]\w*)?$', 1), '\d+') AND (
    regexp_extract_all(replace(a, '.', ''), '\d+') = regexp_extract_all(b, '\d+')
    OR regexp_extract_all(a, '\d+') = regexp_extract_all(replace(b, '.', ''), '\d+')
)
