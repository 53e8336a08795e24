"""Finds and starts the browser, cut off from the network."""

import importlib.util
import os
import re
import shutil
from pathlib import Path

lazy from playwright.async_api import Browser, Error, Playwright

from crawlcontract.model.errors import InputError, ScanError

_NAMES = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
# Requests are answered by interception. These close the channels that interception does not see.
_ARGUMENTS = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
]
_UNWANTED_FEATURES = (
    # Each new context would start processes for its address bar, which cost more than the page does.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "SpareRendererForSitePerProcess"),
    # Chromium obeys only the last --disable-features, so those that Playwright relies on are repeated.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("ThirdPartyStoragePartitioning", "MediaRouter", "LensOverlay", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch", "AimEnabled"),
)


def find_browsers(named: Path | None) -> list[str]:
    if not importlib.util.find_spec("playwright"):
        raise InputError("--render needs Playwright. Install it with: pip install 'crawlcontract[render]'")
    found = list(filter(None, map(shutil.which, [str(named)] if named else _NAMES)))
    if not found:
        problem = f"--browser {named} is not a program" if named else "--render needs Chrome or Chromium"
        raise InputError(
            f"{problem}. Install it, such as with `apt-get install chromium`, or name it with --browser."
        )
    return found


async def launch(playwright: Playwright, programs: list[str]) -> Browser:
    """The first that starts. On Ubuntu, AppArmor denies Chromium its sandbox, and lets Chrome have it."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium refuses to sandbox root
    complaints = []
    for program in programs:
        try:
            return await playwright.chromium.launch(
                executable_path=program,
                args=[*_ARGUMENTS, f"--disable-features={','.join(_UNWANTED_FEATURES)}"],
                chromium_sandbox=not is_root,
            )
        except Error as error:
            complaints.append(f"Cannot start {program}: {_cause(error.message)}")
    raise ScanError(
        "\n".join([*complaints, "Install Google Chrome, or name another browser with --browser."])
    )


def _cause(message: str) -> str:
    """Playwright only says that the browser closed. Its log has what the browser printed."""
    printed = list(dict.fromkeys(re.findall(r"\[err\] (?:\[[^]]*\] )?(.+)", message)))
    about_sandbox = [line for line in printed if "sandbox" in line.lower()]
    return " ".join((about_sandbox or printed)[:3]) or message.splitlines()[0]
