"""Measures crawlcontract against its targets, as a Markdown table. docs/performance.md has the method."""

import argparse
import compileall
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

import psutil
import sites

HERE = Path(__file__).resolve().parent
BIN = Path(sys.executable).parent
sys.path.append(str(HERE.parent))

from tests.support.nginx import nginx  # noqa: E402


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(*command: object) -> Cost:
    """Wall time, and the peak memory of all its processes together, with shared pages counted once."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    finished = threading.Event()

    def watch() -> None:
        nonlocal peak
        while not finished.wait(0.25):
            with suppress(psutil.Error):
                peak = max(
                    peak,
                    sum(one.memory_full_info().pss for one in (process, *process.children(recursive=True))),
                )

    threading.Thread(target=watch).start()
    complaints = process.communicate()[1]
    finished.set()
    # Findings make crawlcontract exit with 1, and lychee with 2.
    if process.returncode not in (0, 2 if Path(str(command[0])).name == "lychee" else 1):
        sys.exit(f"{command} failed: {complaints}")
    return Cost(time.perf_counter() - started, peak / 1e6)


def compare(rounds: int, *commands: tuple[object, ...]) -> list[Cost]:
    """The commands take turns, so that a slow spell of the machine hits them alike."""
    costs = zip(*([measure(*command) for command in commands] for _ in range(rounds)), strict=True)
    return [
        Cost(statistics.median(c.seconds for c in runs), max(c.megabytes for c in runs)) for runs in costs
    ]


def row(work: str, measured: str, ratio: float | None = None, target: float | None = None) -> None:
    shown = "" if ratio is None else f"{ratio:.2f}"
    verdict = "" if target is None else f"{target:g}, {'met' if round(ratio, 2) <= target else '**missed**'}"
    print(f"| {work} | {measured} | {shown} | {verdict} |", flush=True)


@contextmanager
def background(*command: object):
    """Yields the first line that a server prints."""
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)
    try:
        yield process.stdout.readline()
    finally:
        process.terminate()
        process.wait()


class Benchmarks:
    def __init__(self, work: Path, options: argparse.Namespace) -> None:
        self.work, self.options = work, options

    def scan(self, source: object, *flags: object, snapshot: str = "scan") -> tuple[object, ...]:
        path = self.work / f"{snapshot}.duckdb"
        if isinstance(source, Path) and source.with_suffix(".toml").exists():
            flags += ("--policy", source.with_suffix(".toml"))
        return (
            BIN / "crawlcontract",
            "scan",
            source,
            "--public-origin",
            sites.ORIGIN,
            "--snapshot",
            path,
            *flags,
        )

    def generated(self, shape, size: int) -> Path:
        root = self.work / f"{shape.__name__}-{size}"
        if not root.exists():
            shape(root, size)
        return root

    def against_lychee(self, name: str, root: Path, rounds: int, *more: tuple[object, ...]) -> list[Cost]:
        flags = "--offline", "--include-fragments", "--index-files", "index.html", "--no-progress"
        lychee = BIN / "lychee", *flags, "--root-dir", root, root
        parsing = sys.executable, HERE / "parse_only.py", root
        ours, theirs, floor, *rest = compare(rounds, self.scan(root), lychee, parsing, *more)
        row(
            f"{name}, against lychee",
            f"{ours.seconds:.1f} s, {theirs.seconds:.1f} s",
            ours[0] / theirs[0],
            0.25,
        )
        row(
            f"{name}, against bare parsing",
            f"{ours.seconds:.1f} s, {floor.seconds:.1f} s",
            ours[0] / floor[0],
        )
        return [ours, *rest]

    def python(self) -> None:
        root = self.work / "python"
        if not root.exists():
            shutil.copytree(self.options.python_manual, root)
        with nginx(root) as address:
            directory, live = self.against_lychee("Python manual", root, 5, self.scan(address))
        measured = f"{live.seconds:.1f} s, {directory.seconds:.1f} s"
        row("Python manual, live against directory", measured, live.seconds / directory.seconds, 1.3)

    def rust(self) -> None:
        index = subprocess.check_output(["rustup", "doc", "--path"], text=True).strip()
        [cost] = self.against_lychee("Rust manual", Path(index).parent, 1)
        row("Rust manual, memory in GB", f"{cost.megabytes:.0f} MB", cost.megabytes / 1000, 1.5)

    def latency(self) -> None:
        root = self.generated(sites.ordinary, 5_000)
        pages = sorted(f"/{file.parent.relative_to(root)}/" for file in root.glob("*/**/index.html"))
        serve = sys.executable, HERE / "slow_server.py", root, 0.05
        with background(*serve) as even, background(*serve, *pages[800::1_500]) as uneven:
            scans = (
                self.scan(f"http://127.0.0.1:{port.strip()}/", "--concurrency", 32) for port in (even, uneven)
            )
            cost, stalled = compare(3, *scans)
        rate = 5_000 / cost.seconds
        row(
            "5,000 pages at 50 ms, time against the ideal",
            f"{rate:.0f} pages/s, {rate / 640:.0%}",
            640 / rate,
            1.33,
        )
        measured = f"{stalled.seconds:.1f} s, {cost.seconds:.1f} s"
        row(
            "The same with three pages of 4 s, against without", measured, stalled.seconds / cost.seconds, 1.3
        )

    def scale(self) -> None:
        small = self.scan(self.generated(sites.ordinary, 10_000))
        large = self.scan(self.generated(sites.ordinary, 100_000), snapshot="large")
        edited = self.scan(self.generated(sites.next_release, 100_000), snapshot="edited")
        path, tool = self.work / "large.duckdb", BIN / "crawlcontract"
        few, many, _ = compare(1, small, large, edited)
        check, diff = compare(3, (tool, "check", path), (tool, "diff", path, self.work / "edited.duckdb"))
        row(
            "100,000 pages against 10,000", f"{many.seconds:.1f} s, {few.seconds:.1f} s", many[0] / few[0], 11
        )
        row("100,000 pages, memory in GB", f"{many.megabytes:.0f} MB", many.megabytes / 1000, 1)
        row("100,000 pages, snapshot", f"{path.stat().st_size / 1e6:.0f} MB")
        for name, cost, target in (("check", check, 0.15), ("diff", diff, 0.1)):
            row(f"`{name}` against that scan", f"{cost.seconds:.1f} s", cost.seconds / many.seconds, target)

    def startup(self) -> None:
        small, usage = self.scan(self.generated(sites.ordinary, 10)), (BIN / "crawlcontract", "--help")
        bare, scan, helped = compare(9, (sys.executable, "-c", "import duckdb"), small, usage)
        for name, cost, target in (("10 pages", scan, 4), ("`--help`", helped, 1)):
            row(
                f"{name} against `import duckdb`",
                f"{cost[0]:.2f} s, {bare[0]:.2f} s",
                cost[0] / bare[0],
                target,
            )

    def shapes(self) -> None:
        for name, shape, size in (
            ("A chain 10,000 deep", sites.chain, 10_000),
            ("60 languages on 5,000 pages", sites.languages, 5_040),
            ("A dead link on 10,000 pages", sites.one_dead_link, 10_000),
            ("100,000 findings", sites.findings, 100_000),
            ("2,000 `_redirects` rules", sites.redirect_rules, 2_000),
            ("500 KiB of robots.txt wildcards", sites.wildcards, 500),
            ("4 MB of JSON-LD on one page", sites.jsonld, 4_000),
            ("2,400 exclusions on 7,200 findings", sites.exclusions, 2_400),
            ("A dead menu of 2,000 links on 300 pages", sites.dead_menu, 300),
        ):
            half, whole = compare(
                1, *(self.scan(self.generated(shape, n), "--format", "json") for n in (size // 2, size))
            )
            row(
                f"{name}, against half of it",
                f"{whole.seconds:.1f} s, {half.seconds:.1f} s",
                whole[0] / half[0],
                2.2,
            )

    def memory(self) -> None:
        dead, sound = compare(
            1, *(self.scan(self.generated(shape, 300)) for shape in (sites.dead_menu, sites.sound_menu))
        )
        measured = f"{dead.megabytes:.0f} MB, {sound.megabytes:.0f} MB"
        row("A dead menu against a sound one, memory", measured, dead.megabytes / sound.megabytes, 1.5)
        [cost] = compare(1, self.scan(self.generated(sites.jsonld, 400)))
        row("400 KB of JSON-LD, memory in GB", f"{cost.megabytes:.0f} MB", cost.megabytes / 1000, 0.3)
        with nginx(self.generated(sites.large_pages, 150)) as address:
            [cost] = compare(1, self.scan(address))
        row("150 live pages of 8 MB, memory in GB", f"{cost.megabytes:.0f} MB", cost.megabytes / 1000, 0.5)

    def sources(self) -> None:
        for faults in (1_000, 0):
            project = self.generated(sites.written, faults)
            scan = self.scan(project / "build", "--sources", project / "docs")
            traced, plain = compare(3, scan, (*scan, "--no-sources"))
            measured = f"{traced.seconds:.1f} s, {plain.seconds:.1f} s"
            row(
                f"10,000 sources and {faults:,} findings, against --no-sources",
                measured,
                traced[0] / plain[0],
                1.3,
            )
            if faults:
                self.causes(scan)

    def causes(self, scan: tuple[object, ...]) -> None:
        without = sys.executable, HERE / "without_causes.py", *scan[1:]
        grouped, plain = compare(5, scan, without)
        measured = f"{grouped.seconds:.1f} s, {plain.seconds:.1f} s"
        row("That scan, against one without causes", measured, grouped[0] / plain[0], 1.05)

    def fixes(self) -> None:
        with chdir(self.generated(sites.redirected, 1_000)):
            scan, fix = self.scan("build"), (BIN / "crawlcontract", "fix", self.work / "scan.duckdb")
            plain, traced, fixing = compare(3, (*scan, "--no-sources"), scan, fix)
        for work, cost, other in (
            ("10,000 sources and 1,000 fixes, against --no-sources", traced, plain),
            ("`fix` for those, against that scan", fixing, traced),
        ):
            row(work, f"{cost.seconds:.1f} s, {other.seconds:.1f} s", cost.seconds / other.seconds)

    def markdown(self) -> None:
        ours = BIN / "crawlcontract", "markdown"
        lychee = BIN / "lychee", "--offline", "--include-fragments", "--no-progress", "."
        with chdir(self.generated(sites.documented, 5_000)):
            whole, theirs, one = compare(5, ours, lychee, (*ours, "s0/p0.md"))
        with chdir(self.generated(sites.documented, 10_000)):
            [double] = compare(3, ours)
        for work, cost, other, target in (
            ("5,000 Markdown files, against lychee", whole, theirs, 1),
            ("10,000 Markdown files, against half of it", double, whole, 2),
        ):
            row(work, f"{cost.seconds:.1f} s, {other.seconds:.1f} s", cost.seconds / other.seconds, target)
        row("One of those files, in seconds", f"{one.seconds:.2f} s", one.seconds, 1)

    def traffic(self) -> None:
        measure(*self.scan(self.generated(sites.one_dead_link, 10_000)))
        check = BIN / "crawlcontract", "check", self.work / "scan.duckdb", "--traffic"
        half, whole = compare(1, *((*check, self.generated(sites.access_log, n)) for n in (5 * 10**6, 10**7)))
        row("A log of ten million lines, in minutes", f"{whole.seconds:.1f} s", whole.seconds / 60, 1)
        row("That log, memory in GB", f"{whole.megabytes:.0f} MB", whole.megabytes / 1000, 1)
        row("That log, against half of it", f"{whole[0]:.1f} s, {half[0]:.1f} s", whole[0] / half[0], 2.2)

    def history(self) -> None:
        tool, last = BIN / "crawlcontract", self.work / "scan.duckdb"
        measure(*self.scan(self.generated(sites.one_dead_link, 10_000)))
        year, longer = self.work / "52 weeks", self.work / "104 weeks"
        for folder, count in ((year, 52), (longer, 104)):
            folder.mkdir(exist_ok=True)
            for number in range(count):
                shutil.copy(last, folder / f"{number}.duckdb")
        for name, *command in (
            ("`history`", "history"),
            ("`history --url`", "history", "--url", sites.url(1_600)),
            ("`check --history`", "check", last, "--history"),
        ):
            cost, double = compare(3, (tool, *command, year), (tool, *command, longer))
            row(f"{name} on 52 snapshots of 10,000 pages, in seconds", f"{cost.megabytes:.0f} MB", cost[0], 5)
            row(
                "The same on 104, against 52", f"{double[0]:.1f} s, {cost[0]:.1f} s", double[0] / cost[0], 2.2
            )

    def redirects(self) -> None:
        for name, shape in (("old", sites.titled), ("new", sites.renamed)):
            measure(*self.scan(self.generated(shape, 50_000), snapshot=name))
        [cost] = compare(
            1, (BIN / "crawlcontract", "redirects", self.work / "old.duckdb", self.work / "new.duckdb")
        )
        row("Redirects for 50,000 lost pages, in minutes", f"{cost.seconds:.1f} s", cost.seconds / 60, 1)

    def render(self) -> None:
        few, many = compare(1, *(self.scan(self.generated(sites.app, n), "--render") for n in (100, 500)))
        row(
            "500 rendered pages, against 3 a second",
            f"{500 / many.seconds:.1f} pages/s",
            many.seconds * 3 / 500,
            1,
        )
        measured = f"{many.megabytes:.0f} MB, {few.megabytes:.0f} MB"
        row("500 rendered pages against 100, memory", measured, many.megabytes / few.megabytes, 1.2)

    def views(self) -> None:
        measure(*self.scan(self.generated(sites.one_dead_link, 50_000), snapshot="served"))
        paths = [
            "",
            "findings",
            "findings?q=gone",
            "pages",
            "url?u=/",
            "url?u=/s50/p25000/",
            "url?u=/gone/",
            "sql",
        ]
        paths += ["links", "links?show=all", "links?show=all&q=p123&sort=url", "links?show=all&page=2000"]
        with background(
            BIN / "crawlcontract", "serve", self.work / "served.duckdb", "--addr", "127.0.0.1:0"
        ) as line:
            times = {}
            for path in paths:
                started = time.perf_counter()
                urlopen(line.split()[1] + path).read()
                times[path] = time.perf_counter() - started
        slowest = max(times, key=times.get)
        row("Slowest view of 50,000 pages, in seconds", f"`/{slowest}`", times[slowest], 1)


def main() -> None:
    names = [
        "startup",
        "python",
        "latency",
        "shapes",
        "memory",
        "sources",
        "fixes",
        "markdown",
        "traffic",
        "history",
        "redirects",
        "render",
        "views",
        "scale",
        "rust",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(names)}; by default all")
    parser.add_argument("--python-manual", type=Path, default="/usr/share/doc/python3.11/html")
    parser.add_argument("--work", type=Path, help="keep the generated sites in this folder")
    options = parser.parse_args()
    compileall.compile_dir(HERE.parent / "crawlcontract", quiet=1)  # as an installed package is
    print("| Work | Measured | Ratio | Target, at most |\n|---|---|---|---|")
    work = options.work and options.work.resolve()
    options.python_manual = options.python_manual.resolve()
    # In this checkout, each scan with findings would search it for the site's sources.
    with tempfile.TemporaryDirectory() as temporary, chdir(temporary):
        benchmarks = Benchmarks(work or Path(temporary), options)
        for name in options.names or names:
            getattr(benchmarks, name)()


if __name__ == "__main__":
    main()
