"""The licence notices that the page carries, since it travels alone. Pyodide's npm package has none."""

import json
from pathlib import Path

from tools.paths import FONT_PACKAGE, NODE_MODULES, PYODIDE, ROOT
from tools.runtime.node import lock_info

DIVIDER = "\n\n" + "=" * 40 + "\n\n"


def notices_text() -> str:
    sections = [
        "Block Drop\n\n" + (ROOT / "LICENSE").read_text("utf-8"),
        *(file.read_text("utf-8") for file in sorted(Path(__file__).parent.glob("*.txt"))),
        "idb\n\n" + (NODE_MODULES / "idb/LICENSE").read_text("utf-8"),
        "Prism code editor\n\n" + (NODE_MODULES / "prism-code-editor/LICENSE").read_text("utf-8"),
        "Outfit, the typeface\n\n" + (FONT_PACKAGE / "LICENSE").read_text("utf-8"),
    ]
    text = DIVIDER.join(section.strip() for section in sections) + "\n"
    pyodide_version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    return text.replace("{pyodide}", pyodide_version).replace("{python}", lock_info()["python"])
