/** The wells of opponents, and of a game that is being raced: making their views, and finding room for them. */

import { all, byClass, byId } from "../ui/dom.js";
import { _ } from "../ui/text.js";
import { COLUMNS, fitCrowd, givingWay, ROWS } from "./layout.js";
import { createPreviews, SLOT_IN_A_ROW } from "./previews.js";
import { createWell } from "./well.js";

/** @import { LargeView } from "./large-view.js" */
/** @import { Layout, Others } from "./layout.js" */
/** @typedef {ReturnType<typeof createSmallView>} SmallView */

const PARTS = ["caption", "well-note", "charge"];
const ROOM_FOR_ALL_PX = 18; // a cell of a well that is wide enough for five next pieces
const MARGIN_PX = 6;
const FLIGHT = { duration: 380, easing: "ease-in" };
const AMPLE_CELL = 11; // for a crowd. With less, the columns beside the player's well give way
const READABLE_CELL = 8; // with less, the well itself may, if that gains enough
const WORTH_SHRINKING = 1.2;

/** @param {"medium" | "small"} size @param {import("./offscreen.js").Offscreen} offscreen */
export function createSmallView(size, offscreen) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("small-view"));
  const element = document.importNode(byClass("small-view", content), true);
  element.dataset.size = size;
  byClass("stack", element).setAttribute("aria-label", _("The opponent's well"));
  const well = createWell(element, size === "medium" ? offscreen : undefined);
  const [hold, next] = all(".small-pieces canvas", element);
  const previews = {
    hold: createPreviews(
      hold,
      (piece) => (piece ? _("The opponent holds {piece}", { piece }) : _("The opponent holds nothing")),
      true,
    ),
    next: createPreviews(next, (pieces) => _("The opponent's next: {pieces}", { pieces }), true),
  };
  const parts = Object.fromEntries(PARTS.map((name) => [name, byClass(name, element)]));

  /** @returns {Others} */
  const kind = () => (size === "small" ? "crowd" : next.parentElement?.hidden ? "well" : "well and pieces");

  return {
    element,
    well,
    previews,
    parts,
    kind,
    draw() {
      previews.hold.draw();
      previews.next.draw();
      well.draw();
    },
    close: () => well.effects?.close(),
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
 * Whichever makes them larger is chosen. Returns the layout that the player's view has been given for it.
 * @param {SmallView[]} views @param {LargeView} own @param {Layout} layout
 */
export function placeCrowd(views, own, layout) {
  for (const each of all(".crowd")) each.remove();
  let arranged = layout;
  /** @param {Layout} tried @param {(layout: Layout) => DOMRect[]} findRooms */
  function plan(tried, findRooms) {
    if (tried !== arranged) own.arrange(tried);
    arranged = tried;
    const rooms = findRooms(tried);
    const each = Math.ceil(views.length / rooms.length);
    const width = Math.min(...rooms.map((room) => room.width));
    return { tried, rooms, each, ...fitCrowd(each, width, rooms[0].height, devicePixelRatio, tried.cell) };
  }
  let best = plan(layout, roomInAColumn);
  const atTheSides = layout.arrangement === "strip" ? [] : givingWay(layout, devicePixelRatio);
  for (const tried of atTheSides) {
    const shrinks = tried.cell < layout.cell;
    if (tried !== layout && best.cell >= (shrinks ? READABLE_CELL : AMPLE_CELL)) break;
    const next = plan(tried, roomsAtTheSides);
    if (
      shrinks
        ? !next.isTiny && next.cell >= WORTH_SHRINKING * best.cell
        : next.fits && (next.cell > best.cell || !best.fits)
    )
      best = next;
  }
  if (best.tried !== arranged) own.arrange(best.tried);

  const { cell, columns, each, gap, head, rooms, tall } = best;
  const origin = own.area.getBoundingClientRect();
  for (const [index, room] of rooms.entries()) {
    const group = Object.assign(document.createElement("div"), { className: "crowd" });
    const side = rooms.length === 1 ? "column" : index ? "right" : "left";
    group.dataset.side = side;
    group.hidden = !best.fits;
    group.classList.toggle("tiny", best.isTiny);
    const width = Math.ceil(columns * (COLUMNS * cell + gap) - gap) + 1;
    const left = room.x - origin.x + (room.width - width) * { left: 1, column: 0.5, right: 0 }[side];
    const lengths = {
      left,
      top: room.y - origin.y + (room.height - tall) / 2, // the same on both sides, so that their rows line up
      width,
      height: tall,
      "--head": head,
      "--gap": gap,
    };
    for (const [name, px] of Object.entries(lengths)) group.style.setProperty(name, `${px}px`);
    group.append(...views.slice(index * each, (index + 1) * each).map((view) => view.element));
    own.area.append(group);
  }
  for (const view of views) view.resize(cell);
  return best.tried;
}

/**
 * A block flies from one well to the other. The compositor moves it, so it costs no drawing.
 * @param {HTMLElement} from @param {HTMLElement} to @param {boolean} isIncoming
 */
export function showAttack(from, to, isIncoming) {
  const [start, end] = [from, to].map((well) => {
    const { x, y, width, height } = well.getBoundingClientRect();
    // An incoming one makes for the foot of the meter, where its rows wait.
    return isIncoming && well === to
      ? `${x}px ${y + 0.95 * height}px`
      : `${x + width / 2}px ${y + 0.6 * height}px`;
  });
  const shot = Object.assign(document.createElement("div"), {
    className: isIncoming ? "shot incoming" : "shot",
  });
  byId("app").append(shot);
  const frames = { translate: [start, end], rotate: ["0deg", "270deg"], opacity: [0.4, 1, 1, 1, 0.7] };
  shot.animate(frames, FLIGHT).onfinish = () => shot.remove();
}

const boxOf = (/** @type {string} */ id) => byId(id).getBoundingClientRect();

/** @param {number} left @param {number} top @param {number} right @param {number} bottom */
const between = (left, top, right, bottom) => new DOMRect(left, top, right - left, bottom - top);

/** @param {Layout} layout */
function roomInAColumn({ arrangement }) {
  const [well, hold, stats] = ["well", "hold-box", "stats"].map(boxOf);
  if (arrangement === "strip") {
    const [{ left, right, bottom }, control] = [boxOf("goal"), boxOf("control")];
    return [between(left, Math.max(bottom, control.bottom) + MARGIN_PX, right, well.bottom)];
  }
  const { left, right, top } = boxOf("left-side");
  return [between(left, Math.max(top, hold.bottom) + MARGIN_PX, right, stats.top - MARGIN_PX)];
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
