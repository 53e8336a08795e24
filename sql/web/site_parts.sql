-- The site's URLs, each with the path of its section and the segment of its page.
SELECT url, coalesce(section[len(site):], '/'), coalesce(segment, '') FROM urls, scan WHERE starts_with(url, site)
