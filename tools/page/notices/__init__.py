"""The licence notices that the page carries, since it travels alone. Pyodide's npm package has none."""

import json
from pathlib import Path

from tools.paths import FONT_PACKAGE, NODE_MODULES, PYODIDE, ROOT
from tools.runtime.node import lock_info

DIVIDER = "\n\n" + "=" * 40 + "\n\n"
# Those of npm that are bundled into the page, and what each calls itself.
PACKAGES = {
    "idb": "idb",
    "prism-code-editor": "Prism code editor",
    "nostr-tools": "nostr-tools",
    "@noble/ciphers": "noble-ciphers",
    "@noble/curves": "noble-curves",
    "@noble/hashes": "noble-hashes",
    "@scure/base": "scure-base",
    "lean-qr": "Lean QR",
    "unbzip2-stream": "unbzip2-stream",
}


def notices_text() -> str:
    sections = [
        "Block Drop\n\n" + (ROOT / "LICENSE").read_text("utf-8"),
        *(file.read_text("utf-8") for file in sorted(Path(__file__).parent.glob("*.txt"))),
        *(
            f"{name}\n\n" + (NODE_MODULES / package / "LICENSE").read_text("utf-8")
            for package, name in PACKAGES.items()
        ),
        "Outfit, the typeface\n\n" + (FONT_PACKAGE / "LICENSE").read_text("utf-8"),
    ]
    text = DIVIDER.join(section.strip() for section in sections) + "\n"
    pyodide_version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    return text.replace("{pyodide}", pyodide_version).replace("{python}", lock_info()["python"])
