-- Indexable pages whose description is missing or blank.
SELECT url, title, inlinks FROM pages WHERE indexable AND trim(coalesce(description, '')) = '' ORDER BY inlinks DESC, url
