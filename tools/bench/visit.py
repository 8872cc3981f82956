"""A first visit on a phone, until a game can start: hosted and gzipped, with a slow line and processor.

This build and the baseline release are opened in turn, each time in a new profile.
"""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

from playwright.sync_api import Browser

from tools.bench import _playing as playing
from tools.bench._targets import report, require
from tools.bench.phone import PHONE, SLOWDOWN
from tools.bench.startup import READY_TIME, SETTLE_MS
from tools.paths import built_site
from tools.releases import BASELINE, baseline

ROUNDS = 7
MOST_SHARE = 0.70
LINE = {"offline": False, "latency": 0, "downloadThroughput": 10_000_000 / 8, "uploadThroughput": -1}
GZIP_LEVEL = 6  # what hosts use


def serve(pages: dict[str, bytes]) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path not in pages:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(pages[self.path])

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def visit(browser: Browser, url: str) -> float:
    with browser.new_page(**PHONE) as page:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", LINE)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.wait_for_timeout(SETTLE_MS)
        page.goto(url, timeout=120_000)
        return float(page.evaluate(READY_TIME))


def main() -> None:
    files = {f"/{BASELINE}/": baseline(), "/this-build/": built_site() / "index.html"}
    pages = {path: gzip.compress(file.read_bytes(), GZIP_LEVEL) for path, file in files.items()}
    with serve(pages) as server, playing.chromium() as browser:
        site = f"http://127.0.0.1:{server.server_port}"
        rounds = [[visit(browser, site + path) for path in pages] for _ in range(ROUNDS)]
    for (path, page), times in zip(pages.items(), zip(*rounds, strict=True), strict=True):
        print(f"{path}: {len(page):,} bytes sent, ready after {median(times):,.0f} ms")
    require(report("First visit", [ours / theirs for theirs, ours in rounds], BASELINE) <= MOST_SHARE)


if __name__ == "__main__":
    main()
