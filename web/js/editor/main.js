/**
 * `<code-editor>`: Python gives it `value`, `data-file`, which says whose text that is, and `data-marked`,
 * which is a line to mark. It tells of each change by an "edited" event.
 * Esc and Ctrl+Enter go to the control that `data-run` names.
 */

import { createEditor } from "prism-code-editor";
import { defaultKeymap, editHistory, editorCommands, indentSelectedLines } from "prism-code-editor/commands";
import { setSelection } from "prism-code-editor/utils";
import { closest } from "../ui/dom.js";
import { folded, markFolds, unfolded } from "./folds.js";
import "./python.js";

/** @typedef {import("prism-code-editor").PrismEditor} Editor */

const OPTIONS = { language: "python", tabSize: 4 };

let open = { scrolledTo: 0, editor: makeEditor("") };
/** Each file's editor outlives the element, so that its cursor and Undo are as they were after a run. */
const files = new Map([["", open]]);

/** @param {string} value */
function makeEditor(value) {
  const { "Mod+Enter": _blankLine, ...keymap } = defaultKeymap;
  // Brackets don't close themselves: a beginner copies code key by key.
  const editor = createEditor(
    null,
    { ...OPTIONS, value: folded(value) },
    editorCommands(keymap, []),
    editHistory(),
  );
  const { container, textarea } = editor;
  const host = () => container.parentElement;
  textarea.setAttribute("autocorrect", "off");
  markFolds(editor);
  editor.on("update", (shown) => {
    markFolds(editor);
    const detail = unfolded(shown);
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
  textarea.addEventListener("paste", (event) => {
    const code = event.clipboardData?.getData("text") ?? "";
    if (folded(code) === code) return;
    event.preventDefault();
    replaceSelection(editor, folded(code));
  });
  for (const kind of /** @type {const} */ (["copy", "cut"])) {
    textarea.addEventListener(kind, (event) => {
      const shown = textarea.value.slice(textarea.selectionStart, textarea.selectionEnd);
      if (unfolded(shown) === shown) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      event.clipboardData?.setData("text/plain", unfolded(shown));
      if (kind === "cut") replaceSelection(editor, "");
    });
  }
  container.addEventListener("scroll", () => (open.scrolledTo = container.scrollTop));
  // These keys belong to the input method. Safari ends the composition before it sends the last of them.
  /** @param {KeyboardEvent} event */
  const leaveToInputMethod = (event) =>
    (event.isComposing || event.keyCode === 229) && event.stopPropagation();
  container.addEventListener("keydown", leaveToInputMethod, { capture: true });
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

/**
 * Changes the text as one step of Undo. The library's own `insertText` would take the focus, and so raise a
 * phone's keyboard.
 * @param {Editor} editor @param {string} value
 */
function rewrite(editor, value) {
  const { textarea, value: old } = editor;
  const [start, end] = editor.getSelection();
  /** Text that follows the change keeps its cursor. @param {number} at */
  const moved = (at) =>
    value.startsWith(old.slice(0, at)) ? at : Math.max(0, at + value.length - old.length);
  // Setting the selection ends a step of Undo, so this change joins neither the last one nor the next.
  setSelection(editor, start, end);
  textarea.dispatchEvent(new InputEvent("beforeinput"));
  textarea.value = value;
  textarea.dispatchEvent(new InputEvent("input"));
  setSelection(editor, moved(start), moved(end));
}

/** @param {Editor} editor @param {string} text */
function replaceSelection(editor, text) {
  const [start, end] = editor.getSelection();
  const after = editor.value.slice(end);
  rewrite(editor, editor.value.slice(0, start) + text + after);
  setSelection(editor, editor.value.length - after.length);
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
    open = files.get(file) ?? { scrolledTo: 0, editor: makeEditor(value) };
    files.set(file, open);
    const { container, textarea } = open.editor;
    Object.assign(textarea, { id: this.dataset.control, ariaLabel: this.dataset.label });
    textarea.setAttribute("aria-describedby", this.dataset.describedby ?? "");
    if (container.parentElement !== this) {
      this.replaceChildren(container);
      container.scrollTop = open.scrolledTo;
    }
    if (value !== unfolded(open.editor.value)) rewrite(open.editor, folded(value));
    this.markLine();
  }

  markLine() {
    const { container } = open.editor;
    const marked = this.querySelector(".marked");
    const number = Number(this.dataset.marked);
    const line = number
      ? /** @type {HTMLElement} */ (this.querySelectorAll(".pce-line:not(.fold)")[number - 1])
      : null;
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

// A button can change the code, so Undo and Redo work wherever the focus is.
addEventListener("keydown", (event) => {
  const { container, textarea } = open.editor;
  const { keyCode, ctrlKey, metaKey, shiftKey, altKey } = event;
  if (!container.isConnected || !(ctrlKey || metaKey) || !/[YZ]/.test(String.fromCharCode(keyCode))) return;
  const copy = new KeyboardEvent("keydown", {
    keyCode,
    ctrlKey,
    metaKey,
    shiftKey,
    altKey,
    cancelable: true,
  });
  if (!textarea.dispatchEvent(copy)) event.preventDefault();
});
