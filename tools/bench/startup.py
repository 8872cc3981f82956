"""Time to ready, as a share of that of the same game on stock Pyodide, in base 64, from source.

The pages are opened in turn from file://, each time in a new profile, so that nothing is cached.
"""

import base64
import json
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from tools.bench._targets import report, require
from tools.browser import launch_browser
from tools.paths import PYODIDE, built_site
from tools.releases import BASELINE, baseline
from tools.runtime.node import lock_info
from tools.wheels import build_wheel

ROUNDS = 11
MOST_SHARE = 0.20
SETTLE_MS = 1000  # For the browser to finish closing the last window and opening this one.
READY_TIME = """async () => {
  await window.blockdrop.ready;
  return performance.getEntriesByName("blockdrop:ready")[0].startTime;
}"""
STOCK_SCRIPT = """
const bytes = (id) => Uint8Array.fromBase64(document.getElementById(id).textContent);
const url = (id, type) => URL.createObjectURL(new Blob([bytes(id)], { type }));
async function start() {
  const { loadPyodide } = await import(url("pyodide.mjs", "text/javascript"));
  const pyodide = await loadPyodide({
    createPyodideModule: (await import(url("pyodide.asm.mjs", "text/javascript"))).default,
    indexURL: url("pyodide.asm.wasm", "application/wasm") + "#",
    stdLibURL: url("python_stdlib.zip"),
    lockFileContents: LOCK,
  });
  pyodide.unpackArchive(bytes("engine"), "zip");
  pyodide.pyimport("blockdrop.app.bridge");
  performance.mark("blockdrop:ready");
}
window.blockdrop = { ready: start() };
"""


def write_stock_page(folder: Path) -> Path:
    stock = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
    files = {name: PYODIDE / name for name in stock} | {"engine": build_wheel(folder, page=None)}
    payloads = "".join(
        f'<script type="text/plain" id="{name}">{base64.b64encode(file.read_bytes()).decode()}</script>'
        for name, file in files.items()
    )
    script = STOCK_SCRIPT.replace("LOCK", json.dumps({"info": lock_info(), "packages": {}}))
    page = folder / "stock.html"
    page.write_text(f'<!doctype html><meta charset="utf-8">{payloads}<script>{script}</script>')
    return page


def time_to_ready(browser: Browser, file: Path, locale: str = "en") -> float:
    with browser.new_page(offline=True, locale=locale) as page:
        page.wait_for_timeout(SETTLE_MS)
        page.goto(file.as_uri(), timeout=120_000)
        return float(page.evaluate(READY_TIME))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        pages = {
            "Stock Pyodide": write_stock_page(Path(scratch)),
            BASELINE: baseline(),
            "This build": built_site() / "index.html",
        }
        browser = launch_browser(playwright)
        rounds = [{name: time_to_ready(browser, file) for name, file in pages.items()} for _ in range(ROUNDS)]
        for name, file in pages.items():
            ms = median(each[name] for each in rounds)
            print(f"{name}: {file.stat().st_size:,} bytes, ready after {ms:,.0f} ms")
    shares = [
        report(name, [each[name] / each["Stock Pyodide"] for each in rounds], "stock Pyodide")
        for name in (BASELINE, "This build")
    ]
    require(shares[-1] <= MOST_SHARE)


if __name__ == "__main__":
    main()
