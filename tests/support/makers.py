"""Compares a host profile with its maker's own routing code, from the npm packages in HOST_PACKAGES."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from crawlcontract.config.locations import Project
from crawlcontract.hosts.choice import HOSTS
from crawlcontract.hosts.files import Files
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.site import Site
from tests.support.sites import ORIGIN

PACKAGES = os.environ.get("HOST_PACKAGES")
IS_AVAILABLE = bool(PACKAGES and shutil.which("node"))
_OFFLINE = {"WRANGLER_SEND_METRICS": "false", "WRANGLER_SEND_ERROR_REPORTS": "false", "DO_NOT_TRACK": "1"}


def differences(name, roots, paths):
    cases = [{"host": name, "root": str(Path(root).resolve()), "paths": paths} for root in roots]
    command = ["node", Path(__file__).with_name("makers.mjs"), PACKAGES]
    said = subprocess.run(
        command,
        input=json.dumps(cases),
        text=True,
        capture_output=True,
        env=os.environ | _OFFLINE,
        timeout=300,
    )
    assert said.returncode == 0, said.stderr
    found = []
    for root, answers in zip(roots, json.loads(said.stdout), strict=True):
        try:
            host = HOSTS[name](Files(Path(root)), Site(ORIGIN + "/"), Project.here())
        except ScanError as error:
            found += [f"{root}: {error}"] * (answers is not None)
            continue
        if answers is None:
            found.append(f"{root}: the maker refuses it")
            continue
        for path, answer in zip(paths, answers, strict=True):
            ours, theirs = _ours(host, ORIGIN + path), _theirs(host, ORIGIN + path, answer)
            # Wrangler's own file server fails on a path that leads through a file.
            if ours != theirs and answer.get("status") != 502:
                found.append(f"{root} {path}: {ours}, not {theirs}")
    return found


def _ours(host, url):
    route = host.route(url)
    robots = ", ".join(header.value for header in host.headers(url) if header.name == "x-robots-tag")
    return _outcome(url, route.status, route.location, robots)


def _outcome(url, status, location=None, robots=None):
    return status, location and urls.resolve(location, url), (robots or None) if status == 200 else None


def _theirs(host, url, answer):
    if "status" in answer:
        return _outcome(url, **answer)
    path, mark, query = url.removeprefix(ORIGIN).partition("?")
    own, rule = host.serve(path), answer.get("rule")
    if rule and (rule["force"] or own.status == 404) and rule["status"] != 200:
        keeps_query = "?" not in rule["to"]
        location = rule["to"].partition("#")[0] + (mark + query) * keeps_query
        return _outcome(url, rule["status"], location if rule["status"] // 100 == 3 else None)
    if rule and (rule["force"] or own.status == 404):
        targets = [rule["to"]]
    elif own.status != 404:
        return _outcome(url, own.status, own.location and own.location + mark + query, answer["robots"])
    else:
        targets = answer.get("rewrites", [])
    for target in targets:
        if (urls.is_http(target) and not target.startswith(ORIGIN)) or target.startswith("/.netlify/"):
            return _outcome(url, None)
        if host.serve(urls.split_origin(urls.resolve(target, ORIGIN))[1].partition("?")[0]).status != 404:
            return _outcome(url, 200, robots=answer["robots"])
    return _outcome(url, 404)
