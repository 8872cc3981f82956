/** The stage: a list of views of wells. It keeps what Python last sent, and redraws only what changed. */

import { all, byId } from "../ui/dom.js";
import { patchChildren } from "../ui/patch.js";
import { crumble, sweep } from "./effects.js";
import { placeGuide } from "./guide.js";
import { copyOf, createLargeView } from "./large-view.js";
import { fit } from "./layout.js";
import { prefersStillness } from "./look.js";
import { createSmallView, placeCrowd, placeLoneView, showAttack } from "./small-views.js";

/** @import { Messages } from "../messages.js" */
/** @import { LargeView } from "./large-view.js" */
/** @import { SmallView } from "./small-views.js" */

const LONG_FIGURE = 7; // characters; more are set smaller

/** @param {import("../python.js").Send} send @param {() => void} wake asks for a frame */
export function createStage(send, wake) {
  const [stage, room] = ["stage", "room"].map(byId);
  const removeTheOthers = () => {
    for (const each of all(".large-view + .large-view, .small-view, .crowd", stage)) each.remove();
  };
  removeTheOthers(); // a copy that "Save page as" wrote may have some
  const first = createLargeView(byId("view"));
  /** @type {LargeView[]} */
  let large = [first];
  /** The medium ones too. @type {SmallView[]} */
  let small = [];
  /** @type {(LargeView | SmallView)[]} */
  let views = [first];
  let isLayoutDue = false;

  /**
   * In a busy frame, the players' own wells alone are drawn, so that it can still be on time. The rest follows.
   * @param {number} now @param {boolean} [isBusy]
   */
  function draw(now, isBusy = false) {
    let needsMore = false;
    for (const view of large) needsMore = view.drawWell(now) || needsMore;
    if (isBusy) return true;
    for (const view of large) view.drawPreviews();
    for (const view of small) needsMore = view.draw(now) || needsMore;
    return needsMore;
  }

  /** Returns the size of a cell. @param {DOMRect} box @param {number} spared the height kept free at its foot */
  function arrange({ width, height }, spared) {
    const [other] = small;
    const layout = fit(width, height - spared, devicePixelRatio, other?.kind());
    first.area.style.bottom = `${spared}px`;
    for (const view of large) view.arrange(layout);
    if (other?.kind() === "crowd") return placeCrowd(small, first, layout).cell;
    if (other) placeLoneView(other, first, layout, height - spared);
    return layout.cell;
  }

  function layOut() {
    isLayoutDue = false;
    const box = room.getBoundingClientRect();
    if (!box.width || !box.height) return;
    let cell = arrange(box, 0);
    const guideHeight = placeGuide();
    if (guideHeight) cell = arrange(box, guideHeight);
    // Sizing a canvas wipes it, and this may be too late in the frame to wait for the next.
    draw(performance.now());
    wake();
    for (const [player, view] of large.entries()) {
      const { left, bottom } = view.well.element.getBoundingClientRect();
      send("measured", player, left, bottom, cell, view.element.matches(".upside-down"));
    }
  }

  /** After the messages that came with this one, since they fill the views. */
  function layOutSoon() {
    if (!isLayoutDue) queueMicrotask(layOut);
    isLayoutDue = true;
  }

  function followPixelRatio() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, {
      once: true,
    });
    layOut();
  }

  /** @type {Messages["views"]} */
  function setViews(wanted) {
    removeTheOthers();
    [large, small] = [[first], []];
    for (const [size, isUpsideDown] of wanted.slice(1)) {
      if (size === "large") large.push(createLargeView(copyOf(first.element, isUpsideDown)));
      else small.push(createSmallView(size));
    }
    views = [...large, ...small];
    first.element.after(...large.slice(1).map((view) => view.element));
    stage.classList.toggle("has-crowd", small[0]?.kind() === "crowd");
    if (large.length === 1) delete stage.dataset.seating;
    else stage.dataset.seating = wanted.some(([, isUpsideDown]) => isUpsideDown) ? "facing" : "beside";
    layOutSoon();
  }

  new ResizeObserver(layOut).observe(room);
  addEventListener("resize", layOut);
  addEventListener("lookchange", layOut);
  stage.addEventListener("contextrestored", layOutSoon, { capture: true });
  followPixelRatio();

  /** @param {number} view @param {import("./effects.js").Effect} effect */
  function startEffect(view, effect) {
    if (prefersStillness()) return;
    views[view].well.startEffect(effect);
    wake();
  }

  return {
    draw,
    views: setViews,
    /** @type {Messages["slot"]} */
    slot(slot, nodes) {
      for (const each of all(`#${slot}, .large-view .${slot}`)) patchChildren(each, nodes);
      // When the guide goes, its room stays: the well must not change size under a falling piece.
      if (slot === "guide" && nodes.length) layOutSoon();
    },
    /** @type {Messages["part"]} */
    part: (view, part, nodes) => patchChildren(views[view].parts[part], nodes),
    /** CSS can't count characters itself. @type {Messages["figures"]} */
    figures(view, values) {
      all("dd", views[view].parts.stats).forEach((figure, index) => {
        const value = values[index];
        if (figure.textContent === value) return;
        figure.textContent = value;
        figure.classList.toggle("long", value.length > LONG_FIGURE);
        figure.style.setProperty("--length", String(value.length));
      });
    },
    /** @type {Messages["stack"]} */
    stack(view, floorUp, pieces) {
      views[view].well.setStack(floorUp, pieces);
      wake();
    },
    /** @type {Messages["live"]} */
    live(view, piece, marks) {
      views[view].well.setLive(piece, marks);
      wake();
    },
    /** @type {Messages["rim"]} */
    rim: (view, mood, rowsWaiting, rowsReady) => views[view].well.setRim(mood, rowsWaiting, rowsReady),
    /** @type {Messages["previews"]} */
    previews(view, which, pieces, slots, dimmed, bagEnd) {
      const hasResized = views[view].previews[which].show(pieces, slots, dimmed, bagEnd);
      if (hasResized && small.length) layOutSoon();
      wake();
    },
    /** @type {Messages["callout"]} */
    callout: (view, nodes, size) => large[view].showCallout(nodes, size),
    /** @type {Messages["impact"]} */
    impact: (view, ...impact) => large[view].showImpact(...impact),
    /** @type {Messages["crumble"]} */
    crumble: (view, rows, startSize) => startEffect(view, crumble(rows, startSize)),
    /** @type {Messages["sweep"]} */
    sweep: (view, rows) => startEffect(view, sweep(rows)),
    /** @type {Messages["attack"]} */
    attack(from, to) {
      if (!prefersStillness()) showAttack(views[from].well.element, views[to].well.element, to === 0);
    },
    /** @type {Messages["cheer"]} */
    cheer(view, size, row, flashes) {
      if (prefersStillness()) return;
      large[view].cheer(size, row, flashes);
      wake();
    },
  };
}
