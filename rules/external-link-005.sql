/*
id = "CC-EXTERNAL-LINK-005"
version = 1
severity = "warning"
title = "An external page lacks the anchor of a link"
needs = ["external", "external_anchors"]
markdown = true
exclude_sources = true
why = """
The visitor lands at the top of the page, not at the section that the link promises. It runs with
--external-anchors. It skips a page that needs JavaScript, a fragment that is an application's state, and the
hosts in `script_hosts`, which add their anchors by script. Those include their subdomains."""
fix = "Correct the fragment. If a script adds the anchor, add the host to the parameter `script_hosts`."

[params]
script_hosts = [
    "github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "npmjs.com", "pypi.org", "crates.io", "huggingface.co",
    "docs.google.com", "groups.google.com", "colab.research.google.com", "youtube.com", "medium.com", "notion.so", "notion.site",
    "stackoverflow.com", "stackexchange.com", "reddit.com", "twitter.com", "x.com", "matrix.to", "developer.apple.com",
    "typescriptlang.org", "atlassian.net", "hackmd.io",
]
*/
SELECT
    m.url || '#' || m.fragment AS url, 'The page has no anchor "' || m.fragment || '"' AS message,
    m.url || '#' || respelt AS replacement, false AS safe,
    'declared' AS role, source, e.file AS source_file, line, written, 'link "' || text || '"' AS source_note
FROM missing_external_anchors m ANTI JOIN external_losses USING (url) JOIN external_links x USING (url)
JOIN edges e ON e.target = m.url AND e.fragment = m.fragment AND kind = 'link'
WHERE state = 'ok' AND final_fragment IS NULL AND NOT is_behind_login
  AND NOT EXISTS (
      FROM unnest(getvariable('script_hosts')::VARCHAR[]) hosts(host)
      WHERE ends_with('.' || regexp_extract(final_url, '//([^/:]*)', 1), '.' || host)
  )
