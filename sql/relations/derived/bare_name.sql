-- A name without its letter case and its punctuation. `C#` is not `C`.
CREATE MACRO derived.bare_name(name) AS
regexp_replace(lower(name), '[^\PP#]|\pZ', '', 'g')
