-- A line of a robots.txt that crawlers understand.
CREATE VIEW robots_lines AS
SELECT
    origin || '/robots.txt' AS url,  -- The URL of the robots.txt.
    group_number,  -- Its group of User-agent lines and rules, from 1.
    key,  -- user-agent, allow, disallow, sitemap or crawl-delay.
    value,  -- Its value, as written.
    file,  -- The file that holds it.
    line  -- Its line in that file.
FROM facts.robots_lines
