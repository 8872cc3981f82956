/** The wells of opponents, and of a game that is being raced: making their views, and finding room for them. */

import { all, byClass, byId } from "../ui/dom.js";
import { _ } from "../ui/text.js";
import { COLUMNS, fitCrowd, narrowed, ROWS } from "./layout.js";
import { createPreviews, SLOT_IN_A_ROW } from "./previews.js";
import { createWell } from "./well.js";

/** @import { LargeView } from "./large-view.js" */
/** @import { Layout, Others } from "./layout.js" */
/** @typedef {ReturnType<typeof createSmallView>} SmallView */

const ROOM_FOR_ALL_PX = 18; // a cell of a well that is wide enough for five next pieces
const MARGIN_PX = 6;
const AMPLE_SCALE = 0.35; // of a crowd's cells to the player's. If they are smaller, the sides give way

/** @param {"medium" | "small"} size */
export function createSmallView(size) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("small-view"));
  const element = document.importNode(byClass("small-view", content), true);
  element.dataset.size = size;
  byClass("stack", element).setAttribute("aria-label", _("The opponent's well"));
  const well = createWell(element);
  const [hold, next] = all(".small-pieces canvas", element);
  const previews = {
    hold: createPreviews(
      hold,
      (piece) => (piece ? _("The opponent holds {piece}", { piece }) : _("The opponent holds nothing")),
      true,
    ),
    next: createPreviews(next, (pieces) => _("The opponent's next: {pieces}", { pieces }), true),
  };
  /** @type {Record<string, HTMLElement>} */
  const parts = { caption: byClass("caption", element), "well-note": byClass("well-note", element) };

  /** @returns {Others} */
  const kind = () => (size === "small" ? "crowd" : next.parentElement?.hidden ? "well" : "well and pieces");

  return {
    element,
    well,
    previews,
    parts,
    kind,
    /** Returns whether it needs another frame. @param {number} now */
    draw(now) {
      previews.hold.draw();
      previews.next.draw();
      return well.draw(now);
    },
    /** @param {number} cell */
    resize(cell) {
      well.resize(cell);
      if (kind() !== "well and pieces") return;
      const slots = cell < ROOM_FOR_ALL_PX ? 2 : 5;
      const pixels = Math.floor((devicePixelRatio * cell * (COLUMNS - 0.3)) / (SLOT_IN_A_ROW * (1 + slots)));
      const previewCell = Math.max(1, pixels) / devicePixelRatio;
      previews.hold.resize(previewCell, 1);
      previews.next.resize(previewCell, slots);
    },
  };
}

/**
 * Beside the player's at nearly full size, or else under their hold.
 * @param {SmallView} view @param {LargeView} own @param {Layout} layout @param {number} height
 */
export function placeLoneView(view, own, { arrangement, otherCell }, height) {
  if (arrangement === "duel") own.area.append(view.element);
  else byId("hold-box").after(view.element);
  view.resize(otherCell);
  // In a low window it gives way to the figures in its column, however many there are.
  const excess = Math.max(byId("left-side").offsetHeight, own.area.offsetHeight) - Math.ceil(height);
  if (excess > 0)
    view.resize(Math.max(1, Math.floor((otherCell - excess / ROWS) * devicePixelRatio)) / devicePixelRatio);
}

/**
 * In two groups, left and right of the player's view; or in one, in what a column beside the well leaves free.
 * Whichever makes them larger is chosen. The player's own well never shrinks for them.
 * @param {SmallView[]} views @param {LargeView} own @param {Layout} layout
 */
export function placeCrowd(views, own, layout) {
  for (const each of all(".crowd")) each.remove();
  /** @param {Layout} tried @param {() => DOMRect[]} findRooms */
  function plan(tried, findRooms) {
    own.setSides(tried);
    const rooms = findRooms();
    const each = Math.ceil(views.length / rooms.length);
    const [width, height] = [
      Math.min(...rooms.map((it) => it.width)),
      Math.min(...rooms.map((it) => it.height)),
    ];
    return { layout: tried, rooms, each, ...fitCrowd(each, width, height, devicePixelRatio, layout.cell) };
  }
  const plans = [plan(layout, () => [roomInAColumn(layout)])];
  if (layout.arrangement !== "strip") {
    plans.push(plan(layout, roomsAtTheSides));
    if (plans[1].cell < AMPLE_SCALE * layout.cell)
      plans.push(plan(narrowed(layout, devicePixelRatio), roomsAtTheSides));
  }
  const best = plans.reduce((a, b) => (b.cell > a.cell ? b : a));
  own.arrange(best.layout);

  const origin = own.area.getBoundingClientRect();
  for (const [index, room] of best.rooms.entries()) {
    const group = Object.assign(document.createElement("div"), { className: "crowd" });
    group.dataset.side = best.rooms.length === 1 ? "column" : index ? "right" : "left";
    group.classList.toggle("tiny", best.isTiny);
    const { width, height } = room;
    const lengths = { left: room.x - origin.x, top: room.y - origin.y, width, height };
    for (const [name, px] of Object.entries({ ...lengths, "--head": best.head, "--gap": best.gap }))
      group.style.setProperty(name, `${px}px`);
    group.style.setProperty("--columns", String(best.columns));
    group.append(...views.slice(index * best.each, (index + 1) * best.each).map((view) => view.element));
    own.area.append(group);
  }
  for (const view of views) view.resize(best.cell);
}

const boxOf = (/** @type {string} */ id) => byId(id).getBoundingClientRect();

/** @param {number} left @param {number} top @param {number} right @param {number} bottom */
const between = (left, top, right, bottom) => new DOMRect(left, top, right - left, bottom - top);

/** @param {Layout} layout */
function roomInAColumn({ arrangement }) {
  const [well, hold, stats] = ["well", "hold-box", "stats"].map(boxOf);
  if (arrangement === "strip") {
    const { left, right, bottom } = boxOf("goal");
    return between(left, bottom + MARGIN_PX, right, well.bottom);
  }
  const { left, right, top } = boxOf("left-side");
  return between(left, Math.max(top, hold.bottom) + MARGIN_PX, right, stats.top - MARGIN_PX);
}

/** In a game they reach past the stage, to the room above the touch buttons of a phone on its side. */
function roomsAtTheSides() {
  const [area, leftSide, rightSide] = ["play-area", "left-side", "right-side"].map(boxOf);
  const app = byId("app");
  const notch = Number.parseFloat(getComputedStyle(app).paddingLeft);
  const reach = app.dataset.layout === "game" ? Math.max(0, area.left - notch - MARGIN_PX) : 0;
  const gap = Math.max(MARGIN_PX, boxOf("well").left - leftSide.right);
  const floor = Math.min(area.bottom, ...all(".cluster").map((each) => each.getBoundingClientRect().top));
  return [
    between(area.left - reach, area.top, leftSide.left - gap, floor),
    between(rightSide.right + gap, area.top, area.right + reach, floor),
  ];
}
