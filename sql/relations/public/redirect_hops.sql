-- One hop of a redirect chain, in the columns that locate a finding.
CREATE VIEW redirect_hops AS
SELECT
    start.url,  -- Where the chain starts.
    hop.url AS source,  -- The URL that redirects.
    hop.file AS source_file,  -- The redirect page, or the file of the host's rule.
    hop.line,  -- The line in that file.
    'redirects to ' || hop.target AS source_note  -- Where the hop leads.
FROM (SELECT url, unnest(chain) AS step FROM redirects WHERE is_start) start
JOIN redirects hop ON hop.url = step
