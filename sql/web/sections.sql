-- The site's URLs, each with the path of its section.
SELECT url, coalesce(section[len(site):], '/') FROM urls, scan WHERE starts_with(url, site)
