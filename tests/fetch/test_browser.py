import json
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import trustme

import crawlcontract
from crawlcontract.model.errors import InputError, ScanError
from tests.support.browser import CHROMIUM, needs_browser
from tests.support.command import run
from tests.support.server import endless, redirect, reply
from tests.support.sites import ORIGIN, page, problems, sitemap, write

pytestmark = needs_browser

STORY = "<p>The ferry leaves at nine, and takes the cars across the sound in half an hour.</p>"
APP = {
    "index.html": '<!doctype html><title>App</title>\n<div id="root"></div><script src="/app.js"></script>',
    "app.js": """
        const views = {"/": "<h1>Home</h1>", "/a": "<h1>A</h1><meta name=robots content=noindex>"};
        if (location.pathname == "/old") history.replaceState(null, "", "/a");
        root.innerHTML = "<a href=/a>A</a><a href=/old>Old</a><a href=/gone>Gone</a>"
            + (views[location.pathname] || "<h1>Nothing at " + location.pathname + "</h1>")
            + (localStorage.seen || document.cookie ? "<a href=/leak>State</a>" : "");
        localStorage.seen = document.cookie = "seen=1";
    """,
    "_redirects": "/* /index.html 200",
    "sitemap.xml": sitemap("/", "/a"),
}


def test_an_app_is_judged_as_rendered_with_no_state_and_no_invented_line(scan, ask):
    verdict = scan(APP, render=True)
    assert problems(verdict) == [
        "LINK-TARGET-001 /gone",
        "LINK-TARGET-002 /old",
        "SITEMAP-INDEXABILITY-001 /a",
        "SOFT404-001 /",
    ]
    assert ask("SELECT DISTINCT kind, line FROM edges WHERE source = 'https://example.com/' ORDER BY 1") == [
        ("asset", 2),
        ("link", None),
    ]
    assert (ORIGIN + "/a", "noindex", "false", "true") in ask("FROM rendering")


def test_a_page_is_judged_only_when_its_scripts_have_finished(scan):
    hydration = """
        const slices = new MessageChannel(), end = Date.now() + 1500;
        slices.port1.onmessage = () => {
            if (Date.now() < end) slices.port2.postMessage(0);
            else document.querySelector("a").href = "/gone";
        };
        slices.port2.postMessage(0);
    """
    verdict = scan(
        {"index.html": page("/", body=f"<h1>Home</h1><script>{hydration}</script>")}, render_all=True
    )
    assert problems(verdict) == ["LINK-TARGET-001 /gone"]


@pytest.mark.parametrize(
    ("redirects", "head"),
    [
        ("", ""),
        ("/* /index.html 200", ""),
        ("", '<link rel="prefetch" href="/chunk.js">'),
        ("", """<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'">"""),
    ],
)
def test_a_script_that_another_imports_is_an_asset(scan, redirects, head):
    script = 'import("/there.js"); import("/chunk.js").catch(() => {})'
    files = {
        "index.html": page(head=head, body=f"<h1>Home</h1><script>{script}</script>"),
        "there.js": "",
        "_redirects": redirects,
    }
    found = problems(scan(files, render_all=True))
    assert [one for one in found if "ASSET" in one] == ["ASSET-TARGET-001 /chunk.js"]


def test_a_short_timer_is_waited_for_and_an_endless_one_is_not(scan):
    script = """
        setTimeout(() => document.querySelector("h1").id = "late", 480);
        (function poll() { setTimeout(poll, 100) })();
    """
    files = {"index.html": page("#late", body=f"<h1>Home</h1><script>{script}</script>")}
    assert problems(scan(files, render=True)) == []


def test_scans_of_one_app_give_the_same_report():
    write("app", APP)
    reports = {
        run("scan", "app", "--public-origin", ORIGIN, "--render", "--format", "json").stdout for _ in range(5)
    }
    assert len(reports) == 1
    assert json.loads(reports.pop())["summary"]["errors"] == 2


def test_a_site_that_needs_no_rendering_starts_no_browser(scan):
    Path("browser").write_text("#!/bin/sh\ntouch started\n")
    Path("browser").chmod(0o755)
    scan(
        {"index.html": page(body=f"<h1>Home</h1>{STORY}<script>go()</script>")},
        render=True,
        browser=Path("browser").resolve(),
    )
    assert not Path("started").exists()


def test_a_page_that_stays_empty_fails_only_if_its_script_did(scan):
    files = {
        "index.html": page("/broken", "/game"),
        "broken.html": "<p>Loading</p><script>render()</script>",
        "game.html": "<canvas></canvas><script>track()</script>",
    }
    verdict = scan(files, render=True)
    assert problems(verdict) == ["PAGE-EMPTY-001 /broken"]
    assert verdict.findings[0].message.endswith("render is not defined")
    assert f"1 page, such as {ORIGIN}/game" in [gap.subject for gap in verdict.not_evaluated]
    with pytest.raises(ScanError, match="a script fails: render is not defined"):
        scan({"index.html": files["broken.html"]}, render=True)


def test_a_page_that_breaks_down_is_named_with_the_cause_and_a_short_one_that_works_is_not(scan):
    def app(body, script):
        return f'<!doctype html><div id="root">{body}</div><script>{script}</script>'

    pages = {
        "blank": app("", 'fetch("/gone.json").then(r => r.ok && r.json())'),
        "heading": app("<h1>One moment</h1>", 'throw Error("no data")'),
        "footer": app("", "start()") + '<footer><a href="/">Home</a><button>Menu</button></footer>',
        "screen": app(
            STORY, 'console.error(Error("no price")); root.innerHTML = "<h1>Something went wrong</h1>"'
        ),
        "policy": app("", 'root.innerHTML = "<h1>Shop</h1>"'),
        "short": app("<h1>Thanks</h1><p>We will write to you.</p>", "track()"),
        "photo": app('<h1>Dusk</h1><svg width="9" height="9"></svg>', 'fetch("/me")'),
        "codes": app("<h1>Internal error codes</h1><p>One to nine.</p>", 'fetch("/me")'),
        "landing": app(f"<header>{STORY}</header>", "track()"),
        "banner": app("<button>Accept</button>", "start()"),
        "tracked": app("Loading", 'fetch("https://example.org/hit"); fetch("/gone.json")'),
        "picture": app('<svg width="9" height="9"></svg>', "1"),
        "late": app("<h1>Loading</h1>", f'setTimeout(() => root.innerHTML = "{STORY}", 2500); track()'),
        "router": app(
            "",
            f'console.error("x"); root.innerHTML = "<h2>Unexpected Application Error!</h2>{STORY * 4}"',
        ),
        "forbidden": '<script src="https://example.org/count.js"></script><script src="/app.js"></script>',
        "replaced": app(STORY, 'root.innerHTML = "<h1>Welcome back</h1>"'),
    }
    files = {f"{name}.html": text for name, text in pages.items()}
    files["index.html"] = page(*(f"/{name}" for name in pages))
    files["_headers"] = "/policy\n  Content-Security-Policy: script-src 'none'"
    files["_headers"] += "\n/forbidden\n  Content-Security-Policy: script-src https://example.org"
    files["app.js"] = ""
    causes = {one.relative_url: one.message for one in scan(files, render_all=True).failing}
    assert sorted(causes) == [
        "/banner",
        "/blank",
        "/footer",
        "/forbidden",
        "/heading",
        "/policy",
        "/router",
        "/screen",
        "/tracked",
    ]
    assert causes["/forbidden"].endswith("/app.js is forbidden by the page's Content Security Policy")
    assert causes["/blank"].endswith("/gone.json returns 404")
    assert causes["/screen"].endswith(
        "shows an error screen in the browser, where a script fails: Error: no price"
    )
    assert "Content Security Policy" in causes["/policy"]


def test_an_anchor_is_looked_for_behind_any_number_of_redirects(scan):
    files = {"index.html": page("/a#made"), "_redirects": "/a /b\n/b /c"}
    files["c.html"] = page(title="C", body=f'{STORY}<script>document.body.id = "made"</script>')
    assert not scan(files, render=True).failed


def test_a_placeholder_is_counted_without_the_flag(scan):
    verdict = scan({"index.html": page(body='<h1>Loading</h1><script src="/a.js"></script>'), "a.js": ""})
    assert [(row["count"], row["flag"]) for row in verdict.unchecked] == [(1, "--render")]


def test_a_page_whose_request_was_refused_is_not_accused(scan):
    script = '<script src="https://example.org/app.js"></script><script>start()</script>'
    with pytest.raises(ScanError, match="--render-allow"):
        scan({"index.html": page(body=f"<h1>Loading</h1>{script}")}, render=True)
    verdict = scan({"index.html": page(body=f"<h1>Thanks</h1><p>We will write.</p>{script}")}, render=True)
    assert problems(verdict) == []
    assert any("--render-allow" in gap.reason for gap in verdict.not_evaluated)


def test_an_animation_a_poll_or_a_stream_does_not_hold_a_page_but_slow_data_does(serve):
    def slow(request):
        time.sleep(2)
        reply(body="/late")(request)

    script = """
        setInterval(() => document.querySelector("p").append("."), 50);
        setInterval(() => fetch("/tick?at=" + Date.now()), 100);
        fetch("/events"); fetch("/lines");
        fetch("/slow").then(r => r.text()).then(path => document.querySelector("a").href = path);
    """
    site = serve(
        {
            "/": page("/", body=f"{STORY}<script>{script}</script>"),
            "/tick": "1",
            "/slow": slow,
            "/events": endless(b"data: 1\n\n", 0.1, "text/event-stream"),
            "/lines": endless(b"{}\n", 0.1, "application/x-ndjson"),
        }
    )
    assert problems(crawlcontract.scan(site.url, render_all=True)) == ["LINK-TARGET-001 /late"]


@pytest.mark.parametrize(
    "script",
    [
        'let count = 0; setInterval(() => fetch("/tick/" + count++), 100)',
        'fetch("/lines"); setTimeout(() => document.title = "Changed late", 7300)',
    ],
)
def test_an_animated_page_whose_requests_never_end_settles_within_the_timeout(serve, script):
    animation = 'setInterval(() => document.querySelector("p").append("."), 50)'
    site = serve(
        {
            "/": page("/", body=f"{STORY}<script>{animation}; {script}</script>"),
            "/lines": endless(b"{}\n", 0.1, "application/x-ndjson"),
        }
        | {f"/tick/{number}": "1" for number in range(200)}
    )
    assert problems(crawlcontract.scan(site.url, render_all=True)) == []


def test_data_that_robots_txt_blocks_is_reported_and_not_requested(serve):
    script = '<script>fetch("/api/item?at=" + Date.now()).catch(() => {})</script>'
    site = serve({"/": page(body=f"<h1>Item</h1>{script}"), "/robots.txt": "User-agent: *\nDisallow: /api/"})
    [finding] = crawlcontract.scan(site.url, render=True, fail_on="warning").failing
    assert (finding.rule.id, finding.stable_url) == ("CC-ASSET-BLOCKED-001", site.url + "api/item")
    assert not any(path.startswith("/api") for path in site.paths)


def test_a_browser_that_does_not_start_says_why_and_the_next_is_tried(scan, monkeypatch):
    write("bin", {"chromium": "#!/bin/sh\necho '[1:FATAL] No usable sandbox!' >&2; exit 1\n"})
    Path("bin/chromium").chmod(0o755)
    with pytest.raises(ScanError, match="No usable sandbox"):
        scan(APP, render=True, browser="bin/chromium")
    Path("bin/google-chrome").symlink_to(CHROMIUM)
    monkeypatch.setenv("PATH", str(Path("bin").resolve()), prepend=":")
    assert scan(APP, render=True).pages == 2


def test_an_allowed_origin_may_have_a_private_certificate(scan, serve, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    cdn = serve(
        {"/app.js": reply(body='document.write("<a href=/gone>A</a>")', content_type="text/javascript")}, tls
    )
    authority.cert_pem.write_to_path("authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", "authority.pem")
    files = {"index.html": f'<!doctype html><script src="{cdn.url}app.js"></script>'}
    assert problems(scan(files, render=True, render_allow=cdn.origin)) == ["LINK-TARGET-001 /gone"]


def test_routes_are_unverified_if_the_made_up_path_cannot_be_rendered(scan):
    script = 'root.innerHTML = "<h1>A</h1><a href=/a>A</a>"; while (location.pathname.length > 2);'
    with pytest.raises(ScanError, match="/a cannot be told from a missing route"):
        scan(APP | {"app.js": script, "sitemap.xml": sitemap("/")}, render=True, timeout="8s")


def test_a_missing_browser_is_named(scan):
    with pytest.raises(InputError, match="apt-get install chromium"):
        scan(APP, render=True, browser="nowhere")


def test_a_page_reaches_nothing_else(serve, ask):
    Path("local.txt").write_text("/from-a-local-file")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        port = tcp.getsockname()[1]
        udp.bind(("127.0.0.1", port))
        other = f"http://127.0.0.1:{port}"
        in_worker = f'fetch("{other}/w"); new WebSocket("ws://127.0.0.1:{port}/")'
        attempts = [
            f'fetch("{other}/f")',
            f'navigator.sendBeacon("{other}/b")',
            f'new WebSocket("ws://127.0.0.1:{port}/")',
            f"new Worker(URL.createObjectURL(new Blob([{in_worker!r}])))",
            f'open("{other}/p"); document.querySelector("a").click()',
            (
                f"const c = new "
                f'RTCPeerConnection({{iceServers: [{{urls: "stun:127.0.0.1:{port}"}}]}}); '
                f'c.createDataChannel("x"); c.setLocalDescription()'
            ),
            'fetch("/hop")',
            (
                f'fetch("{Path("local.txt").resolve().as_uri()}").then(r => r.text()).then(t => '
                f'document.body.innerHTML += `<a href="${{t}}">x</a>`)'
            ),
        ]
        body = (
            f'<h1>Home</h1><link rel="preconnect" href="{other}"><iframe src="{other}/i"></iframe><a '
            f'target="_blank" href="{other}/t">x</a>'
        )
        site = serve(
            {"/": body + "".join(f"<script>{one}</script>" for one in attempts), "/hop": redirect(other)}
        )
        crawlcontract.scan(site.url, render_all=True)
        for listener, receive in ((tcp, tcp.accept), (udp, lambda: udp.recv(1))):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()
    assert "/hop" in site.paths
    assert ask("FROM urls WHERE contains(url, 'from-a-local-file')") == []


def test_an_allowed_origin_gets_no_secret(serve):
    api = serve({"/data": reply(body="<h1>Home</h1>", Access_Control_Allow_Origin="*")})
    script = (
        f'<body><script>fetch("{api.url}data").then(r => r.text()).then(t => document.body.innerHTML '
        f"= t)</script>"
    )
    site = serve({"/": script})
    with pytest.raises(ScanError, match=f"{api.origin} were refused"):
        crawlcontract.scan(site.url, render=True)
    crawlcontract.scan(site.url, render=True, render_allow=api.origin, header="X-Token: s3cr3t-value")
    assert api.paths == ["/data"]
    assert "s3cr3t" not in str(api.requests[0].headers)


HUNG = {"index.html": page("/hung", "/app"), "hung.html": "<script>for (;;);</script>"}


def test_a_hung_tab_costs_one_page(scan, ask):
    scan(
        HUNG | {"app.html": "<body><script>document.body.innerHTML = '<h1>A</h1>'</script>"},
        render=True,
        timeout="8s",
        allow_partial=True,
    )
    assert ask("SELECT DISTINCT stem FROM urls WHERE outcome = 'unverified'") == [(ORIGIN + "/hung",)]
    assert ask("SELECT text FROM headings") == [("A",)]


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_stopped_scan_leaves_no_browser(stop):
    scan = psutil.Popen(
        [sys.executable, "-m", "crawlcontract", "scan", write("site", HUNG), "--render", "--timeout", "60s"],
        stderr=subprocess.DEVNULL,
    )
    while not any("chrom" in child.name() for child in scan.children(recursive=True)):
        assert scan.poll() is None
        time.sleep(0.5)
    time.sleep(2)
    children = scan.children(recursive=True)
    getattr(scan, stop)()
    scan.wait(30)
    _, alive = psutil.wait_procs(children, timeout=15)
    assert [one for one in alive if one.status() != psutil.STATUS_ZOMBIE] == []
