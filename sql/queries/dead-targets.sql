-- Dead link targets, by the number of pages that link to them.
SELECT url, problem, status_code, page_count AS linking_pages FROM links WHERE broken ORDER BY page_count DESC, url
