"""Small sites for tests, written out from a dict."""

from pathlib import Path

ORIGIN = "https://example.com"
REPOSITORY = Path(__file__).resolve().parents[2]
DEMO, DEMO_BEFORE = REPOSITORY / "fixtures/demo", REPOSITORY / "fixtures/demo-before"
NOINDEX = '<meta name="robots" content="noindex">'


def page(*hrefs, title="A page", head="", body=""):
    """The head's extra tags stand on line 2, and the links from line 3 on."""
    links = "".join(f'<a href="{href}">Link</a>\n' for href in hrefs)
    return f"<!doctype html><title>{title}</title>\n{head}\n{links}{body}"


def canonical(href):
    return f'<link rel="canonical" href="{href}">'


def sitemap(*paths, origin=ORIGIN):
    entries = "".join(f"<url><loc>{origin}{path}</loc></url>\n" for path in paths)
    return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>'


def write(root, files):
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(root)


def many_pages(count):
    """Enough of them make a scan start its parser processes."""
    files = {f"p{number}.html": page("/", f"/p{(number + 1) % count}.html") for number in range(count)}
    return files | {"index.html": page("/p0.html")}


def problems(verdict):
    """Errors and warnings, each as its rule without the prefix and its path."""
    return sorted(
        f"{finding.rule.id.removeprefix('CC-')} {finding.relative_url}"
        for finding in verdict.findings
        if finding.severity != "info"
    )
