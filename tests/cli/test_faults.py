"""Whatever befalls a scan, the old snapshot stays whole and no process stays behind."""

import fcntl
import gzip
import os
import resource
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

import psutil
import pytest

import crawlcontract
from tests.support.command import COMMAND, refusal, run
from tests.support.server import reply
from tests.support.sites import DEMO, DEMO_BEFORE, many_pages, page, write

SNAPSHOT = Path("out/site.duckdb")
KEPT = Path(f"{SNAPSHOT}.resume")


@pytest.fixture(autouse=True)
def old(demo, own_folder):
    SNAPSHOT.parent.mkdir()
    return shutil.copy(demo, SNAPSHOT).read_bytes()


def start(source, *flags):
    command = [*COMMAND, "scan", source, "--snapshot", SNAPSHOT, "--workers", "2", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, start_new_session=True, **pipes)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def survivors(scan):
    """The living processes of a scan's own session."""
    found = []
    for process in psutil.process_iter():
        try:
            if os.getsid(process.pid) == scan.pid and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
        except OSError, psutil.Error:
            continue
    return found


@pytest.fixture
def held(serve):
    """A scan in mid-crawl, its workers at work, that waits for one answer until it is released."""
    release, files = threading.Event(), many_pages(400)
    server = serve(files | {"index.html": page(*files), "p0.html": page("/held")})
    server.routes["/held"] = lambda request: release.wait(60) and reply(200, page())(request)
    with start(server.url, "--timeout", "100s") as scan:
        wait_until(lambda: "/held" in server.paths and len(survivors(scan)) > 2)
        yield scan, release
        release.set()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_is_clean(held, old, number):
    scan, _ = held
    os.killpg(scan.pid, number)
    report, complaint = scan.communicate()
    assert (report, scan.returncode) == ("", 130)
    assert complaint.strip().startswith(
        "interrupted: no file is left half written.\nnote: What was read is kept"
    )
    assert SNAPSHOT.read_bytes() == old
    assert sorted(SNAPSHOT.parent.iterdir()) == [SNAPSHOT, KEPT]
    wait_until(lambda: not survivors(scan))


def test_the_next_scan_clears_what_a_killed_one_left(held, old, serve):
    scan, _ = held
    scan.kill()
    wait_until(lambda: not survivors(scan))
    assert SNAPSHOT.read_bytes() == old
    assert len(list(SNAPSHOT.parent.iterdir())) == 3
    run("scan", serve({"/": page()}).url, "--snapshot", SNAPSHOT)
    assert list(SNAPSHOT.parent.iterdir()) == [SNAPSHOT]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_at_any_moment_leaves_a_whole_snapshot(number):
    root = write("site", many_pages(400))
    for delay in (0, 0.1, 0.2, 0.35, 0.5, 0.7, 1):
        drafts = set(SNAPSHOT.parent.iterdir())
        with start(root) as scan:
            wait_until(lambda: set(SNAPSHOT.parent.iterdir()) - drafts or scan.poll() is not None)  # noqa: B023
            time.sleep(delay)
            scan.send_signal(number)
            complaint = scan.communicate()[1]
        assert number == signal.SIGKILL or "error" not in complaint.lower()
        assert crawlcontract.check(SNAPSHOT).pages in (11, 401)
        wait_until(lambda: not survivors(scan))


def test_a_dead_worker_fails_the_scan(held, old):
    scan, release = held
    for worker in psutil.Process(scan.pid).children():
        worker.kill()
    release.set()
    assert ("A parser process died" in scan.communicate()[1], scan.returncode) == (True, 2)
    assert SNAPSHOT.read_bytes() == old
    wait_until(lambda: not survivors(scan))


def test_two_scans_to_one_path_leave_one_valid_file(held):
    slow, release = held
    assert run("scan", DEMO, "--snapshot", SNAPSHOT).returncode == 1
    release.set()
    assert (slow.communicate()[1], slow.returncode) == ("", 0)
    assert (crawlcontract.check(SNAPSHOT).pages, list(SNAPSHOT.parent.iterdir())) == (402, [SNAPSHOT])


@pytest.mark.parametrize("room", [1_000, 100_000, 1_000_000])
def test_a_full_disk_fails_the_scan(old, room):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    complaint = refusal(
        "scan",
        DEMO_BEFORE,
        "--snapshot",
        SNAPSHOT,
        preexec_fn=fill_disk,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert "Cannot write the snapshot" in complaint
    assert SNAPSHOT.read_bytes() == old
    assert list(SNAPSHOT.parent.iterdir()) == [SNAPSHOT]


def _huge_page(root):
    with (root / "huge.html").open("wb") as file:
        file.truncate(20_000_000_000)


def _endless_sitemaps(root):
    write(root, {f"sitemap-{number}.xml": "<urlset/>" for number in range(5_001)})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (_huge_page, "huge.html is larger than 50 MB"),
        (lambda root: write(root, {"deep.xhtml": "<div>" * 5_000_000}), "nest over 512"),
        (lambda root: write(root, {"a.html": page("/" + "a" * 9_000_000)}), "longer than 32,768"),
        (
            lambda root: write(root, {"sitemap.xml.gz": gzip.compress(bytes(10**7)) * 2_000}),
            "larger than 50 MB",
        ),
        (_endless_sitemaps, "over 5,000 sitemaps"),
    ],
)
def test_input_past_a_limit_is_refused_within_little_memory_and_time(spoil, message):
    def confine():
        resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    root = write("site", {"index.html": page()})
    spoil(root)
    result = run("scan", root, preexec_fn=confine)
    assert result.returncode in (1, 2)
    assert message in result.stdout + result.stderr


def test_a_lock_on_the_folder_holds_up_no_scan():
    descriptor = os.open(SNAPSHOT.parent, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    assert run("scan", DEMO_BEFORE, "--snapshot", SNAPSHOT).returncode == 0
    os.close(descriptor)


def test_a_report_that_cannot_be_printed_leaves_the_old_snapshot(old):
    with Path("/dev/full").open("w") as full:
        command = [*COMMAND, "scan", DEMO_BEFORE, "--snapshot", SNAPSHOT]
        assert subprocess.run(command, stdout=full, stderr=subprocess.DEVNULL).returncode == 2
    assert SNAPSHOT.read_bytes() == old


def test_a_replaced_file_keeps_its_mode():
    report = Path("report.json")
    report.touch()
    for path in (SNAPSHOT, report):
        path.chmod(0o600)
    run("scan", DEMO_BEFORE, "--snapshot", SNAPSHOT, "--output", report)
    assert [path.stat().st_mode & 0o777 for path in (SNAPSHOT, report)] == [0o600, 0o600]
