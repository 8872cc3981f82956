/**
 * `<code-editor>`: Python gives it `value`, `data-file` and `data-marked`, which is a line to mark. It tells of
 * each change by an "edited" event. Esc and Ctrl+Enter go to the control that `data-run` names.
 */

import { createEditor } from "prism-code-editor";
import { defaultKeymap, editHistory, editorCommands, indentSelectedLines } from "prism-code-editor/commands";
import "prism-code-editor/languages/python";
import "prism-code-editor/prism/languages/python";
import { closest } from "../ui/dom.js";

const OPTIONS = { language: "python", tabSize: 4 };

/** It outlives its element, so that the cursor and Undo are as they were after a run. */
let open = { file: "", scrolledTo: 0, editor: makeEditor("") };

/** @param {string} value */
function makeEditor(value) {
  const { "Mod+Enter": _blankLine, ...keymap } = defaultKeymap;
  // Brackets don't close themselves: a beginner copies code key by key.
  const editor = createEditor(null, { ...OPTIONS, value }, editorCommands(keymap, []), editHistory());
  const { container, textarea } = editor;
  const host = () => container.parentElement;
  textarea.setAttribute("autocorrect", "off");
  editor.on("update", (detail) => {
    if (detail !== host()?.getAttribute("value")) {
      host()?.dispatchEvent(new CustomEvent("edited", { bubbles: true, detail }));
    }
  });
  // Code that brings its own indent takes the place of the one that Enter has just made.
  textarea.addEventListener("paste", ({ clipboardData }) => {
    const { value, selectionStart, selectionEnd } = textarea;
    const before = value.slice(0, selectionStart).split("\n").at(-1) ?? "";
    if (before.trim() || !/^( {4}|def )/.test(clipboardData?.getData("text") ?? "")) return;
    textarea.setSelectionRange(selectionStart - before.length, selectionEnd);
  });
  container.addEventListener("scroll", () => (open.scrolledTo = container.scrollTop));
  container.addEventListener("keydown", (event) => {
    event.stopPropagation(); // the arrows and Esc are the editor's, not the screen's
    const runs = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (!runs && event.key !== "Escape") return;
    event.preventDefault();
    const control = document.getElementById(host()?.dataset.run ?? "");
    runs ? control?.click() : control?.focus();
  });
  return editor;
}

class CodeEditor extends HTMLElement {
  static observedAttributes = ["value", "data-file", "data-marked"];

  connectedCallback() {
    this.show();
  }

  /** The attributes of one description are set one by one, and only make sense together. */
  attributeChangedCallback() {
    queueMicrotask(() => this.isConnected && this.show());
  }

  show() {
    const [value, file] = [this.getAttribute("value") ?? "", this.dataset.file ?? ""];
    if (file !== open.file || value !== open.editor.value)
      open = { file, scrolledTo: 0, editor: makeEditor(value) };
    const { container, textarea } = open.editor;
    Object.assign(textarea, { id: this.dataset.control, ariaLabel: this.dataset.label });
    textarea.setAttribute("aria-describedby", this.dataset.describedby ?? "");
    if (container.parentElement !== this) {
      this.replaceChildren(container);
      container.scrollTop = open.scrolledTo;
    }
    this.markLine();
  }

  markLine() {
    const { container, lines } = open.editor;
    const marked = this.querySelector(".marked");
    const line = this.dataset.marked ? lines[Number(this.dataset.marked)] : undefined;
    if (line === marked) return;
    marked?.classList.remove("marked");
    line?.classList.add("marked");
    if (line) container.scrollTop = line.offsetTop - container.clientHeight / 2;
  }
}

customElements.define("code-editor", CodeEditor);

// A phone's keyboard has no Tab. These buttons stand in for it, and leave that keyboard up.
addEventListener("mousedown", (event) => closest(event.target, "[data-indent]") && event.preventDefault());
addEventListener("click", ({ target }) => {
  const way = closest(target, "[data-indent]")?.dataset.indent;
  if (way) indentSelectedLines(open.editor, way === "less");
});
