"""Checks reports in headless Chromium, over the DevTools protocol on a pipe."""

import argparse
import base64
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
WIDTH, HEIGHT = 1280, 1600
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]


class Browser:
    """One tab, which is offline."""

    def __init__(self, profile: str) -> None:
        flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # Chromium reads commands from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "chromium", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread = b""
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        self.calls = 0
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ["Page", "Runtime", "Log", "Network"]:
            self.call(f"{domain}.enable")
        self.call("Network.emulateNetworkConditions", offline=True, latency=0, downloadThroughput=0, uploadThroughput=0)
        self.call("Emulation.setDeviceMetricsOverride", width=WIDTH, height=HEIGHT, deviceScaleFactor=1, mobile=False)

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = self.process.stdout.read(1 << 20)
            if not more:
                sys.exit("Chromium has stopped")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            pass
        if "error" in message or "exceptionDetails" in message["result"]:
            sys.exit(f"{method} failed: {message}")
        return message["result"]

    def evaluate(self, script: str) -> Any:
        return self.call("Runtime.evaluate", expression=script, returnByValue=True)["result"].get("value")

    def load(self, page: Path) -> None:
        self.events.clear()
        if error := self.call("Page.navigate", url=page.as_uri()).get("errorText"):
            sys.exit(f"{page}: {error}")
        while not any(event["method"] == "Page.loadEventFired" for event in self.events):
            self.receive()

    def faults(self, page: Path) -> list[str]:
        """What is wrong with the loaded page, which this unfolds."""
        faults: list[str] = self.evaluate((HERE / "faults.js").read_text())
        for event in self.events:
            method, params = event["method"], event["params"]
            if method == "Network.requestWillBeSent" and params["request"]["url"] != page.as_uri():
                faults.append(f"request: {params['request']['url']}")
            elif method == "Log.entryAdded" and params["entry"]["level"] == "error":
                faults.append(f"console: {params['entry']['text']}")
            elif method == "Runtime.exceptionThrown" or params.get("type") == "error":
                faults.append(f"console: {json.dumps(params.get('args', params))}")
        return faults

    def photograph(self, stem: Path) -> None:
        """Saves the page, a screenful at a time."""
        for number, top in enumerate(range(0, self.evaluate("document.documentElement.scrollHeight"), HEIGHT), 1):
            self.evaluate(f"scrollTo(0, {top})")
            picture = self.call("Page.captureScreenshot", optimizeForSpeed=True)["data"]
            Path(f"{stem}-{number:02}.png").write_bytes(base64.b64decode(picture))

    def close(self) -> None:
        # Chromium ends when its pipe does.
        self.process.communicate(timeout=60)


def check(browser: Browser, pages: list[Path], screenshots: Path, unfolded: bool) -> bool:
    faulty = HERE / "faulty.html"
    browser.load(faulty)
    found = "\n".join(browser.faults(faulty))
    for expected in [
        '"second" overlaps "first"',
        '"third label" is cut off',
        'cut off: "fourth"',
        "fifth.png",
        "sixth",
    ]:
        if expected not in found:
            sys.exit(f"the checker misses {expected} in {faulty}")

    passed = True
    screenshots.mkdir(parents=True, exist_ok=True)
    for page in pages:
        browser.load(page)
        stem = screenshots / f"{page.parent.name}-{page.stem}"
        if not unfolded:
            browser.photograph(stem)
        faults = browser.faults(page)
        if unfolded:
            browser.photograph(stem)
        labels = browser.evaluate("document.querySelectorAll('svg text').length")
        print(f"{page}: {labels} labels, {len(faults)} faults", *faults, sep="\n  ")
        passed = passed and not faults
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unfolded", action="store_true", help="open what is folded before the screenshots")
    parser.add_argument("screenshots", type=Path, help="the folder for the screenshots")
    parser.add_argument("pages", type=Path, nargs="+", help="the HTML files")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        try:
            pages = [page.resolve() for page in arguments.pages]
            return 0 if check(browser, pages, arguments.screenshots, arguments.unfolded) else 1
        finally:
            browser.close()


if __name__ == "__main__":
    sys.exit(main())
