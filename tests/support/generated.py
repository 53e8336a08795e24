"""Seeded sites that are full of faults."""

import random

from tests.support.sites import NOINDEX, ORIGIN, canonical, page, sitemap

_NAMES = ["a", "b", "c", "Caps", "é", "two words"]


def generated_site(seed):
    chance = random.Random(seed)
    stems = sorted({"/".join(chance.choices(_NAMES, k=chance.randint(1, 2))) for _ in range(14)})

    def path():
        return "/" + chance.choice(stems) + chance.choice([".html", ".html", "/", "/", "", "/index.html"])

    def href():
        relative = chance.choice(["", "../", "./"]) + chance.choice(_NAMES) + chance.choice([".html", "/"])
        address = chance.choice([path(), path(), ORIGIN + path(), relative])
        return address + chance.choice(["", "", "", "#here", "#gone", "?x=1"])

    def document(title, heads):
        body = f'<h1 id="here">{title}</h1><img src="{chance.choice(["/logo.png", "logo.png"])}">'
        return page(*(href() for _ in range(5)), title=title, head=chance.choice(heads), body=body)

    files = {"index.html": document("Home", [""]), "logo.png": "png"}
    for stem in stems:
        alternate = f'<link rel="alternate" hreflang="de" href="{path()}">'
        stub = f'<meta http-equiv="refresh" content="0; url={path()}">'
        heads = ["", "", "", NOINDEX, canonical(path()), alternate, stub]
        files[stem + chance.choice([".html", "/index.html"])] = document(stem, heads)
    files["sitemap.xml"] = sitemap(*(path() for _ in range(8)))
    files["robots.txt"] = f"User-agent: *\nDisallow: /{chance.choice(stems)}\nSitemap: {ORIGIN}/sitemap.xml"
    return files
