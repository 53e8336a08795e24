-- A name without its letter case and its punctuation. Numbers at its end stay apart, since `v1.10` is not `v11.0`.
CREATE MACRO derived.bare_name(name) AS
regexp_replace(lower(name), '[\pP\pZ]', '', 'g') || ' '
    || array_to_string(regexp_extract_all(regexp_extract(regexp_replace(name, '\.[a-zA-Z]\w*$', ''), '\PL*$'), '\d+'), '.')
