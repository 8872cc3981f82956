/** `<qr-code text="…">`: it fills its box, and is black on white in any theme, as scanners expect. */

import { toSvg } from "lean-qr/extras/svg";
import { generate } from "lean-qr/nano";

class QrCode extends HTMLElement {
  static observedAttributes = ["text"];

  /** In a shadow, where patching the screen leaves it alone. */
  #shadow = this.attachShadow({ mode: "open" });

  attributeChangedCallback() {
    const code = /** @type {import("lean-qr").Bitmap2D} */ (generate(this.getAttribute("text") ?? ""));
    const picture = toSvg(code, document, { off: "white" });
    Object.assign(picture.style, { display: "block", width: "100%", height: "100%" });
    this.#shadow.replaceChildren(picture);
  }
}

customElements.define("qr-code", QrCode);
