-- Indexable pages whose description is missing or blank.
SELECT url, title, inlinks FROM pages WHERE indexable AND NOT regexp_matches(coalesce(description, ''), '[^\s\p{Z}]') ORDER BY inlinks DESC, url
