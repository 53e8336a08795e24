"""The stated limits on input. docs/performance.md lists each."""

BODY_BYTES = 50 * 1024 * 1024
ROBOTS_BYTES = 500 * 1024
GOOGLEBOT_BYTES = 2 * 1024 * 1024
EXTERNAL_START_BYTES = 64 * 1024
EXTERNAL_PAGE_BYTES = 10 * 1024 * 1024  # for its anchors
URL_LENGTH = 32_768
LIVE_PAGES = 10_000  # unless --max-pages says otherwise
SITEMAP_ENTRIES = 50_000
SITEMAP_LOC_LENGTH = 2_048
SITEMAPS = 5_000
REDIRECT_HOPS = 20  # how many are followed
CRAWLER_HOPS = 10  # where Googlebot gives up
REFRESH_SECONDS = 5  # a slower refresh is no redirect
CLOUDFLARE_REDIRECTS = 2_000  # static ones, in _redirects
WAIT_SECONDS = 60
PATTERN_SECONDS = 5  # for all slow matches of a host's patterns together
QUERY_SECONDS = 60
QUERY_BYTES = 2 * 1024**3
SPILLED_BYTES = 10 * 1024**3
LINK_TEXT_LENGTH = 200
PLACES_PER_FINDING = 100
FINDINGS_TRACED = 2_000  # of each rule
REPLACEMENTS_TRACED = 20_000  # places
LOOKALIKES_TRACED = 200  # of each address that is to be edited
SOURCE_BYTES = 1024 * 1024
