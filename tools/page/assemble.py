"""Fills in web/index.html. Everything that the menu needs comes before the payloads, so it shows first."""

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from blockdrop.text.catalog import Language
from tools.languages.catalogs import own_name
from tools.page.limits import check_limits
from tools.page.no_script import no_script_html
from tools.page.notices import notices_text
from tools.page.payloads import pack
from tools.page.texts import texts_of
from tools.paths import FONT_PACKAGE, TOOLS, WEB
from tools.runtime.library import Runtime
from tools.runtime.node import cut_pyodide, lock_info
from tools.steps import BuildError, run

FONT = FONT_PACKAGE / "files/outfit-latin-wght-normal.woff2"
HEAD_MARK = "<!-- build:head -->"
BODY_MARK = "<!-- build:body -->"
END_OF_FILE = '<data hidden id="end-of-file"></data>'  # A copy without it is cut short.
_LATE_MODULES = "the other modules"


class Page(NamedTuple):
    html: bytes
    sizes: dict[str, int]


def build_page(runtime: Runtime, languages: Sequence[Language], site_url: str) -> Page:
    pyodide, runtime_facts = cut_pyodide(), {"lockInfo": lock_info()}
    texts = texts_of(languages, runtime.first_paints, bundle(WEB / "js/boot/bzip2.js", has_exports=True))
    # In the order of the file. Each is unpacked, and the code among them compiled, as it arrives.
    payloads = {
        "font": pack("font", FONT.read_bytes()),
        "drawing, sound and database": pack("later", bundle(WEB / "js/later.js", has_exports=True).encode()),
        "Pyodide's loader": pack("loader", classic(pyodide / "pyodide.mjs", "pyodideLoader")),
        "Pyodide's JavaScript": pack("glue", classic(pyodide / "pyodide.asm.mjs", "pyodideGlue")),
        "modules that start Python": pack("library", runtime.library.read_bytes()),
        "CPython as WebAssembly": pack("wasm", (pyodide / "pyodide.asm.wasm").read_bytes()),
        "modules of the menu and a first game": pack("game", runtime.first_game.read_bytes()),
        "effects and clocks": pack("offscreen", bundle(WEB / "js/offscreen/main.js").encode()),
        # English starts without any of these. Another language needs the decoder, the keys and its own.
        **{payload.name.replace("-", ": ", 1): payload for payload in texts.payloads},
        "worker's script": pack(
            "worker", bundle(WEB / "js/worker/main.js", json.dumps(runtime_facts)).encode()
        ),
        "code editor": pack("editor", bundle(WEB / "js/editor/main.js").encode()),
        "rooms: channels and QR codes": pack(
            "online", bundle(WEB / "js/online/main.js", has_exports=True).encode()
        ),
        "rooms: relays and cryptography": pack("relays", bundle(WEB / "js/online/worker/main.js").encode()),
        # Last, so that whatever has waited for these finds every other payload too.
        _LATE_MODULES: pack("modules", runtime.late_modules.read_bytes()),
    }
    facts = {
        "siteUrl": site_url,
        "chunkCounts": {payload.name: len(payload.chunks) for payload in [texts.early, *payloads.values()]},
        "languages": {language.tag: own_name(language.tag) for language in languages},
        **runtime_facts,
    }
    script = bundle(WEB / "js/main.js", json.dumps(facts))
    style, later_style, last_style = (bundle(WEB / f"css/{name}.css") for name in ("first", "later", "last"))
    policy = security_policy(script, style, later_style, last_style)
    icon = quote(" ".join((WEB / "site/icon.svg").read_text("utf-8").split()), safe=" /:=,()")

    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<link rel="icon" type="image/svg+xml" href="data:image/svg+xml,{icon}">\n'
        f"<style>{style}</style>"
    )
    body = {
        "first paint": texts.first_paint + texts.english,
        "script": f"<script>{script}</script>\n",
        "other languages, until Python is up": texts.failures
        + texts.early.html()
        + no_script_html(languages),
        "later styles": f"<style>{later_style}</style>\n",
        **{label: payload.html() for label, payload in payloads.items() if label != _LATE_MODULES},
        "last styles": f"<style>{last_style}</style>\n",
        _LATE_MODULES: payloads[_LATE_MODULES].html(),
        "licence notices": f'<script type="text/plain" id="licence-notices">\n{notices_text()}</script>\n',
    }
    html = fill((WEB / "index.html").read_text("utf-8"), head, "".join(body.values()) + END_OF_FILE).encode()
    ends = {label: html.index(text.encode()) + len(text.encode()) for label, text in body.items()}
    check_limits(ends | {"end of file": len(html)})
    sizes = {"styles": len(style.encode()), **{label: len(text.encode()) for label, text in body.items()}}
    return Page(html, {"markup": len(html) - sum(sizes.values()), **sizes})


def bundle(entry: Path, facts: str = "null", *, has_exports: bool = False) -> str:
    return run("node", TOOLS / "page/bundle.mjs", entry, "esm" if has_exports else "iife", facts).strip()


def classic(module: Path, name: str) -> bytes:
    """As a script that defines `name`: from file://, Chromium starts no worker that is a module."""
    return run("node", TOOLS / "page/classic.mjs", module, name).encode()


def fill(template: str, head: str, body: str) -> str:
    for mark in (HEAD_MARK, BODY_MARK):
        if template.count(mark) != 1:
            raise BuildError(f"web/index.html must hold {mark} exactly once")
    # Its indentation would take a kilobyte of the 100 in which the first menu must fit.
    before, after = "\n".join(map(str.lstrip, template.split("\n"))).split(BODY_MARK)
    return before.replace(HEAD_MARK, head) + body + after


def security_policy(script: str, *styles: str) -> str:
    """Sockets are for a room's relays. 'self' is for a hosted copy: its service worker, icons and download.

    A player's code runs under a stricter policy as well, which is in web/js/boot/workers.js.
    """
    return "; ".join(
        [
            "default-src 'none'",
            f"script-src '{integrity(script.encode())}' blob: 'wasm-unsafe-eval'",
            " ".join(["style-src", *(f"'{integrity(style.encode())}'" for style in styles)]),
            "connect-src 'self' blob: ws: wss:",
            "img-src 'self' data: blob:",
            "worker-src 'self' blob:",
            "manifest-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
        ]
    )


def integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def describe_sizes(page: Page) -> str:
    rows = {**page.sizes, "index.html": len(page.html)}
    return "\n".join(f"{size:>12,}  {size / len(page.html):6.1%}  {label}" for label, size in rows.items())
