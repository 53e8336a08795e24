"""Generated sites: an ordinary one of any size, and the awkward shapes."""

import json
import random
import subprocess
from itertools import accumulate, product
from pathlib import Path

ORIGIN = "https://example.com"
_LANGUAGES = (
    "af am ar az be bg bn bs ca cs cy da de el en es et eu fa fi fr ga gl gu he hi hr hu hy id "
    "is it ja ka kk km kn ko lt lv mk ml mn mr ms my nb ne nl pa pl pt ro ru si sk sl sq sr sv"
).split()
_WORDS = "the quick brown fox jumps over a lazy dog while seven wizards box".split()


def url(number: int) -> str:
    return f"/s{number // 500}/p{number}/" if number else "/"


def write_page(root: Path, path: str, body: str, head: str = "") -> None:
    file = root / path.lstrip("/") / "index.html"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{path}</title>\n'
        f'<link rel="canonical" href="{ORIGIN}{path}">\n{head}</head>\n<body>{body}</body></html>\n'
    )


def links(targets: list[str]) -> str:
    return "".join(f'<a href="{target}">Go to {target}</a>\n' for target in targets)


def write_sitemaps(root: Path, paths: list[str]) -> None:
    lines = []
    for start in range(0, len(paths), 50_000):
        entries = "".join(f"<url><loc>{ORIGIN}{path}</loc></url>\n" for path in paths[start : start + 50_000])
        name = f"sitemap-{start}.xml"
        (root / name).write_text(
            f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>'
        )
        lines.append(f"Sitemap: {ORIGIN}/{name}\n")
    (root / "robots.txt").write_text("".join(lines))


def ordinary(root: Path, pages: int, extra: str = "") -> None:
    """Each page has 40 links: ten of a shared menu, ten to its children, and twenty at random."""
    chance = random.Random(1)
    for number in range(pages):
        children = [url((number * 10 + step) % pages) for step in range(1, 11)]
        others = [url(chance.randrange(pages)) + "#more" * (step < 5) for step in range(20)]
        text = " ".join(chance.choices(_WORDS, k=200))
        body = f"<nav>{links([url(n) for n in range(10)])}</nav>\n<main><h1>Page {number}</h1><p>{text}</p>\n"
        body += f'<h2 id="more">More</h2>{links(children + others)}{extra.format(number=number)}</main>'
        write_page(root, url(number), body)
    write_sitemaps(root, [url(number) for number in range(pages)])


def next_release(root: Path, pages: int) -> None:
    """The ordinary site with a reworded menu, and a template that has lost its canonical."""
    ordinary(root, pages)
    for file in root.rglob("index.html"):
        file.write_text(
            file.read_text().replace('rel="canonical"', 'rel="home"').replace("Go to /<", "Home<", 1)
        )


def chain(root: Path, pages: int) -> None:
    for number in range(pages):
        write_page(root, url(number), links([url(max(number - 1, 0)), url(min(number + 1, pages - 1))]))


def languages(root: Path, pages: int) -> None:
    topics = range(pages // len(_LANGUAGES))
    write_page(root, "/", links([f"/en/t{topic}/" for topic in topics]))
    for topic, language in product(topics, _LANGUAGES):
        head = "".join(
            f'<link rel="alternate" hreflang="{one}" href="{ORIGIN}/{one}/t{topic}/">\n' for one in _LANGUAGES
        )
        write_page(root, f"/{language}/t{topic}/", links(["/"]), head)


def one_dead_link(root: Path, pages: int) -> None:
    ordinary(root, pages, links(["/gone/"]))


def findings(root: Path, count: int) -> None:
    ordinary(root, count // 20, links([f"/gone/{{number}}-{step}/" for step in range(20)]))


def redirect_rules(root: Path, rules: int) -> None:
    ordinary(root, rules * 2, links(["/old{number}/page"]))
    lines = (f"/old{n}/{'*' if n % 2 else 'page'} {url(n)} 301\n" for n in range(rules))
    (root / "_redirects").write_text("".join(lines))


def wildcards(root: Path, kibibytes: int) -> None:
    ordinary(root, kibibytes * 10)
    lines = "".join(f"Disallow: /*s*p*x{n}*/*?*a$\n" for n in range(kibibytes * 40))
    (root / "robots.txt").write_text(f"User-agent: *\n{lines}"[: kibibytes * 1024].rpartition("\n")[0])


def jsonld(root: Path, kilobytes: int) -> None:
    nodes = [{"@type": "Product", "name": f"Product {number}"} for number in range(kilobytes * 22)]
    write_page(
        root, "/", f'<h1>Shop</h1><script type="application/ld+json">{json.dumps({"@graph": nodes})}</script>'
    )


def exclusions(root: Path, count: int) -> None:
    """Three findings for each exclusion. The policy lies beside the site."""
    write_page(root, "/", links([f"/gone/{number}/" for number in range(count * 3)]))
    root.with_suffix(".toml").write_text(
        "".join(
            f'[[exclusions]]\nrule_id = "CC-LINK-TARGET-001"\nurl_pattern = "/**/{number}/"\nreason = "Old"\n'
            for number in range(count)
        )
    )


def large_pages(root: Path, pages: int) -> None:
    write_page(root, "/", links([url(number) for number in range(1, pages)]))
    for number in range(1, pages):
        write_page(
            root, url(number), f"<h1>Page {number}</h1>" + f"<p>{' '.join(_WORDS * 100)}</p>\n" * 1_300
        )


def dead_menu(root: Path, pages: int, section: str = "gone") -> None:
    """A menu of 2,000 links on each page."""
    menu = links([f"/{section}/?item={number}" for number in range(2_000)] + [url(n) for n in range(pages)])
    write_page(root, "/shop/", "<h1>Shop</h1>")
    for number in range(pages):
        write_page(root, url(number), f"<nav>{menu}</nav><h1>Page {number}</h1>")


def sound_menu(root: Path, pages: int) -> None:
    dead_menu(root, pages, "shop")


def written(root: Path, faults: int) -> None:
    """10,000 Markdown files and their build. Words are drawn as in a language: a few often, most rarely."""
    chance, pages = random.Random(1), 10_000
    vocabulary = ["".join(chance.choices("aeioubdklmnrst", k=7)) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, 20_001)))
    menu = f"<nav>{links([url(n) for n in range(30)])}</nav>"
    (root / "docs").mkdir(parents=True)
    for number in range(pages):
        text = " ".join(chance.choices(vocabulary, cum_weights=weights, k=300))
        targets = [url((number * 10 + step) % pages) for step in range(1, 11)] + [f"/gone-{number}/"] * (
            number < faults
        )
        (root / f"docs/{number}.md").write_text(text + "".join(f"\n[Go to {one}]({one})" for one in targets))
        write_page(root / "build", url(number), f"{menu}<main><p>{text}</p>\n{links(targets)}</main>")


def redirected(root: Path, links: int) -> None:
    """A checkout of `written` in which that many links go through a redirect."""
    written(root, links)
    (root / "build/_redirects").write_text("".join(f"/gone-{n}/ {url(n + 1)} 301\n" for n in range(links)))
    for command in (["init", "-q"], ["add", "docs"]):
        subprocess.run(["git", *command], cwd=root, check=True)


def documented(root: Path, files: int) -> None:
    """A checkout of Markdown files of 5 KB, each with 8 sections and 16 links. One link in 1,000 is dead."""
    chance = random.Random(1)
    vocabulary = ["".join(chance.choices("aeioubdklmnrst", k=6)) for _ in range(5_000)]
    for number in range(files):
        sections = []
        for section in range(8):
            other = chance.randrange(files) + files * (chance.random() < 0.002)
            text = " ".join(chance.choices(vocabulary, k=70))
            sections.append(
                f"## Part {section}\n\n{text} [*See*](../s{other // 100}/p{other}.md#part-{section}).\n\n"
                f"- `code` and [a site](https://example.org/{chance.randrange(files)})\n"
            )
        path = root / f"s{number // 100}/p{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Page {number}\n\n" + "\n".join(sections))
    for command in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *command], cwd=root, check=True)


def titled(root: Path, pages: int, folder: str = "old", suffix: str = "") -> None:
    chance = random.Random(1)
    vocabulary = ["".join(chance.choices("aeioubdklmnrst", k=7)) for _ in range(50_000)]
    for number in range(pages):
        headings = "".join(f"<h2>{' '.join(chance.choices(vocabulary, k=3))}{suffix}</h2>" for _ in range(5))
        write_page(root, f"/{folder}/{folder}{number}/" if number else "/", headings + links(["/"]))


def renamed(root: Path, pages: int) -> None:
    titled(root, pages, "new", " | Acme")


def app(root: Path, pages: int) -> None:
    """One shell, whose script draws each route from a file that it fetches."""
    root.mkdir(parents=True)
    (root / "index.html").write_text(
        '<!doctype html><title>App</title><main></main><script src="/app.js"></script>'
    )
    views = {
        url(n): f"<h1>Page {n}</h1>" + links([url((n * 10 + step) % pages) for step in range(1, 11)])
        for n in range(pages)
    }
    (root / "views.json").write_text(json.dumps(views))
    (root / "app.js").write_text(
        'fetch("/views.json").then(r => r.json()).then(views => '
        'document.querySelector("main").innerHTML = views[location.pathname] || "<h1>Not found</h1>")'
    )
    (root / "_redirects").write_text("/* /index.html 200")


def access_log(path: Path, lines: int, pages: int = 10_000) -> None:
    """For the ordinary site. A third of its lines have their own query, and a tenth a token in the path."""
    chance = random.Random(1)
    chrome = (
        "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{}.0 Safari/537.36"
    )
    agents = [*map(chrome.format, range(120, 140)), "Mozilla/5.0 (compatible; Googlebot/2.1)"]
    with path.open("w") as file:
        for number in range(lines):
            token = f"{chance.getrandbits(96):x}"
            target = url(chance.randrange(pages)) if number % 10 else f"/download/{token}"
            target += "" if number % 3 else f"?gclid={token}"
            time = f"30/Dec/2026:10:{number // 60 % 60:02}:{number % 60:02} +0000"
            file.write(
                f"203.0.113.{number % 250} - - [{time}] "
                f'"GET {target} HTTP/1.1" 200 5123 "https://example.org/" "{chance.choice(agents)}"\n'
            )
