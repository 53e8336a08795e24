"""Seeded sites for real generators, whose programs are in the folders that GENERATORS lists as PATH does."""

import os
import posixpath
import random
import shutil
import subprocess
from dataclasses import dataclass
from itertools import product

from tests.support.sites import ORIGIN


@dataclass(frozen=True)
class Style:
    markup: str  # with LABEL and ADDRESS in it
    path: str  # an address's path: the target's "file" or "url" from the page's own, or either from the root
    target: str = "page"  # or "heading", "own heading", "heading of an unmoved page", "image"


class Generator:
    """A site's files are named from docs/: a page without its suffix, and an image with it."""

    suffix, home, images = ".md", "index", "docs"
    title, heading, code = "# {}", "## {}", "```\n{}\n```"
    menu, layout = "", None

    def program(self):
        return shutil.which(self.command.split()[0], path=os.environ.get("GENERATORS", ""))

    def build(self):
        shutil.rmtree("site", ignore_errors=True)
        result = subprocess.run([self.program(), *self.command.split()[1:]], capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    def file(self, name):
        return f"{self.images}/{name}" if name.endswith(".png") else f"docs/{name}{self.suffix}"

    def url(self, name):
        return "/" if name == self.home else f"/{name}" if name.endswith(".png") else f"/{name}/"

    def quoted(self, markup):
        return self.code.format(markup)


INLINE = "See [LABEL](ADDRESS)."


class MkDocs(Generator):
    command = "mkdocs build"
    files = (("mkdocs.yml", f"site_name: Notes\nsite_url: {ORIGIN}/\n"),)
    styles = (
        Style(INLINE, "file"),
        Style(INLINE, "file", "heading"),
        Style(INLINE, "", "own heading"),
        Style("See [LABEL][].\n\n[LABEL]: ADDRESS", "file", "heading"),
        Style("![LABEL](ADDRESS)", "file", "image"),
    )


class Sphinx(Generator):
    command = "sphinx-build -d site-doctrees docs site"
    files = (("docs/conf.py", 'project = "Notes"\nhtml_copy_source = False\n'),)
    suffix, title, heading = ".rst", "{}\n" + "=" * 30, "{}\n" + "-" * 30
    menu = ".. toctree::\n   :glob:\n\n   **"
    styles = (
        Style("See `LABEL <ADDRESS>`_.", "url", "heading"),
        Style("See `LABEL <ADDRESS>`_.", "/url"),
        Style("See `LABEL <ADDRESS>`_.", "", "own heading"),
        Style("See `LABEL`_.\n\n.. _LABEL: ADDRESS", "url"),
    )

    def url(self, name):
        return f"/{name}.html"

    def quoted(self, markup):
        return f".. code-block:: rst\n\n{markup}".replace("\n", "\n   ").replace("\n   \n", "\n\n")


class Hugo(Generator):
    command = "hugo --noBuildLock --contentDir docs --destination site"
    files = (("hugo.toml", f'baseURL = "{ORIGIN}/"\ndisableKinds = ["section", "taxonomy", "term"]\n'),)
    home, images, title = "_index", "static", "---\ntitle: {}\n---"
    layout = """<!doctype html>
<html lang="en"><title>{{ .Title }}</title>
<nav>{{ range site.Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a> {{ end }}</nav>
<main><h1>{{ .Title }}</h1>{{ .Content }}</main>
<footer><a href="ADDRESS">LABEL</a></footer>
"""
    styles = (
        Style(INLINE, "/url"),
        Style(INLINE, "url"),
        Style(INLINE, "/url", "heading"),
        Style(INLINE, "", "own heading"),
        # A relref to a missing page stops the build.
        Style('See [LABEL]({{< relref "ADDRESS" >}}).', "/file", "heading of an unmoved page"),
        Style("![LABEL](ADDRESS)", "/url", "image"),
    )

    def quoted(self, markup):
        return self.code.format(markup.replace("{{<", "{{</*").replace(">}}", "*/>}}"))


@dataclass(frozen=True)
class Link:
    label: str
    style: Style
    page: str
    target: str
    heading: str = ""

    def markup(self, address):
        return self.style.markup.replace("LABEL", self.label).replace("ADDRESS", address)


class Site:
    """Its pages, images and headings go by their first names. `renames` holds their later ones."""

    def __init__(self, generator, seed):
        self.generator, self.chance = generator, random.Random(seed)
        self.words = ["".join(letters) for letters in product(*["bdfgklmnprstvz", "aeiou"] * 2, "lnrs")]
        self.chance.shuffle(self.words)  # each is used once, so no stale address finds another page
        a, b, c, d = self.say(4).split()
        pages = [folder + self.say(2, "-") for folder in ["", f"{a}/", f"{a}/{b}/", f"{c}/", f"{d}/"] * 2]
        pages.append(f"{a}/{b}/{self.say(1)}")
        self.images = [f"images/{self.say(1)}.png", f"{a}/{self.say(1)}.png"]
        self.headings = {page: [self.say(2) for _ in range(3)] for page in [*pages, generator.home]}
        self.renames = self._renames(pages, self.chance.choice([a, f"{a}/{b}", c]))
        self.files = dict(generator.files) | {generator.file(name): self.say(20) for name in self.images}
        self.links = []
        for page in self.headings:
            self.files[generator.file(page)] = self._page(page, pages)
        if generator.layout:
            moved = next(page for page in pages if page in self.renames)
            link = Link(self.say(2), Style(generator.layout, "/url"), generator.home, moved)
            self.links.append(link)
            self.files["layouts/all.html"] = link.markup(self.addresses(link, {})[0])

    def say(self, count, space=" "):
        return space.join(self.words.pop() for _ in range(count))

    def _renames(self, pages, folder):
        new_folder = posixpath.join(posixpath.dirname(folder), self.say(1))
        inside = [name for name in pages + self.images if name.startswith(f"{folder}/")]
        renames = {name: name.replace(folder, new_folder) for name in inside}
        renamed, deeper, moved, unmoved = self.chance.sample([p for p in pages if p not in inside], 4)
        here = posixpath.dirname(moved)
        elsewhere = self.chance.choice(sorted({posixpath.dirname(renames.get(p, p)) for p in pages} - {here}))
        renames[renamed] = posixpath.join(posixpath.dirname(renamed), self.say(2, "-"))
        renames[deeper] = posixpath.join(posixpath.dirname(deeper), self.say(2, "/"))
        renames[moved] = posixpath.join(elsewhere, posixpath.basename(moved))
        renames[self.images[0]] = f"images/{self.say(1)}.png"
        for page in (deeper, unmoved, self.chance.choice(pages)):
            renames[self.chance.choice(self.headings[page])] = self.say(2)
        return renames

    def _link(self, style, page, pages):
        others = [other for other in [*pages, self.generator.home] if other != page]
        if style.target == "heading of an unmoved page":
            others = [other for other in pages if other not in self.renames]
        targets = {"image": self.images, "own heading": [page]}.get(style.target, others)
        places = [(target, "") for target in targets]
        if "heading" in style.target:
            places = [(target, heading) for target in targets for heading in self.headings[target]]
        # Few headings are renamed, so links favour them.
        weights = [10 if heading in self.renames else 1 for _, heading in places]
        return Link(self.say(2), style, page, *self.chance.choices(places, weights)[0])

    def _page(self, page, pages):
        generator = self.generator
        links = [self._link(style, page, pages) for style in generator.styles]
        self.links += links
        markups = [link.markup(self.addresses(link, {})[0]) for link in links]
        blocks = [generator.title.format(self.say(2).capitalize()), f"{self.say(20).capitalize()}."]
        for number, heading in enumerate(self.headings[page]):
            blocks += [generator.heading.format(heading.capitalize()), f"{self.say(20).capitalize()}."]
            blocks += markups[number::3]
        blocks.append(generator.quoted("\n\n".join(markups)))
        if page == generator.home and generator.menu:
            blocks.append(generator.menu)
        return "\n\n".join(blocks) + "\n"

    def ends(self, link, renames):
        """The link's page, its target and its fragment, after these renames."""
        page, target, heading = (renames.get(name, name) for name in (link.page, link.target, link.heading))
        return page, target, heading and "#" + heading.replace(" ", "-")

    def addresses(self, link, renames):
        """Each right spelling in the link's style, the shortest first."""
        page, target, fragment = self.ends(link, renames)
        if not link.style.path:
            return [fragment]
        locate = self.generator.file if link.style.path.endswith("file") else self.generator.url
        start, end = (locate(name).removeprefix("docs") for name in (page, target))
        if link.style.path.startswith("/"):
            return [end + fragment]
        folders = start.split("/")[:-1]
        tops = ["/".join(folders[: len(folders) - up]) + "/" for up in range(len(folders))]
        return ["../" * up + end[len(top) :] + fragment for up, top in enumerate(tops) if end.startswith(top)]
