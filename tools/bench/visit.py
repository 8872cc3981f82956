"""A first visit on a phone, until a game can start: hosted and gzipped, with a slow line and processor.

This build and the baseline release are opened in turn, each time in a new profile. Play is pressed as soon
as the page is ready, and the countdown is timed too, since work that is put off could hold it up.
"""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser

from tools.bench import _playing as playing
from tools.bench._targets import report, require
from tools.bench.phone import PHONE, SLOWDOWN
from tools.bench.startup import SETTLE_MS
from tools.paths import built_site
from tools.releases import BASELINE, baseline

ROUNDS = 7
MOST_SHARE = 0.85
LINE = {"offline": False, "latency": 0, "downloadThroughput": 10_000_000 / 8, "uploadThroughput": -1}
GZIP_LEVEL = 6  # what hosts use
PLAY_WHEN_READY = """
window.times = new Promise((resolve, reject) => {
  // Ahead of the tasks that are waiting, as a real tap is.
  const nextTask = (go) => scheduler.postTask(go, { priority: "user-blocking" });
  async function play({ ready, state }) {
    await ready;
    await new Promise(nextTask);
    document.getElementById("play").click();
    if (state().screen !== "countdown") throw new Error(`Play led to ${state().screen}`);
    await new Promise((go) => requestAnimationFrame(() => nextTask(go)));
    return [performance.getEntriesByName("blockdrop:ready")[0].startTime, performance.now()];
  }
  Object.defineProperty(window, "blockdrop", { set: (game) => play(game).then(resolve, reject) });
});
"""


class Times(NamedTuple):
    ready: float
    countdown: float  # its first frame has been drawn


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


def visit(browser: Browser, url: str) -> Times:
    with browser.new_page(**PHONE) as page:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", LINE)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.add_init_script(PLAY_WHEN_READY)
        page.wait_for_timeout(SETTLE_MS)
        page.goto(url, timeout=120_000)
        return Times(*page.evaluate("times"))


def main() -> None:
    files = {f"/{BASELINE}/": baseline(), "/this-build/": built_site() / "index.html"}
    pages = {path: gzip.compress(file.read_bytes(), GZIP_LEVEL) for path, file in files.items()}
    with serve(pages) as server, playing.chromium() as browser:
        site = f"http://127.0.0.1:{server.server_port}"
        rounds = [[visit(browser, site + path) for path in pages] for _ in range(ROUNDS)]
    for (path, page), times in zip(pages.items(), zip(*rounds, strict=True), strict=True):
        ready, countdown = map(median, zip(*times, strict=True))
        print(f"{path}: {len(page):,} bytes sent, ready at {ready:,.0f} ms, countdown at {countdown:,.0f} ms")
    share = report("Until ready", [ours.ready / theirs.ready for theirs, ours in rounds], BASELINE)
    report("Until the countdown", [ours.countdown / theirs.countdown for theirs, ours in rounds], BASELINE)
    require(share <= MOST_SHARE)


if __name__ == "__main__":
    main()
