-- A host stands for the site with or without www., and at any port. The site's own origin wins over an allowed one.
CREATE TABLE hosts AS
SELECT bare_host(host) AS bare_name, arg_min(origin, (origin <> getvariable('site_origin'), origin)) AS origin FROM aliases GROUP BY ALL
