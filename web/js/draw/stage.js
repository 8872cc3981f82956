/** The stage: a list of views of wells. It keeps what Python last sent, and redraws only what changed. */

import { all, byId } from "../ui/dom.js";
import { patchChildren } from "../ui/patch.js";
import { placeGuide } from "./guide.js";
import { copyOf, createLargeView } from "./large-view.js";
import { fit } from "./layout.js";
import { prefersStillness } from "./look.js";
import { createOffscreen } from "./offscreen.js";
import { createSmallView, placeCrowd, placeLoneView, showAttack } from "./small-views.js";

/** @import { Messages } from "../messages.js" */
/** @import { LargeView } from "./large-view.js" */
/** @import { SmallView } from "./small-views.js" */

/**
 * @param {import("../python.js").Send} send @param {() => void} wake asks for a frame
 * @param {(payload: string) => Promise<ArrayBuffer>} unpack
 */
export function createStage(send, wake, unpack) {
  const [stage, room] = ["stage", "room"].map(byId);
  const removeTheOthers = () => {
    for (const each of all(".large-view + .large-view, .small-view, .crowd", stage)) each.remove();
  };
  removeTheOthers(); // a copy that "Save page as" wrote may have some
  const offscreen = createOffscreen(unpack);
  const first = createLargeView(byId("view"), offscreen);
  /** @type {LargeView[]} */
  let large = [first];
  /** The medium ones too. @type {SmallView[]} */
  let small = [];
  /** @type {(LargeView | SmallView)[]} */
  let views = [first];
  let isLayoutDue = false;
  /** Changes to the document that can wait for a frame with time to spare. @type {(() => void)[]} */
  const chores = [];

  function doChores() {
    for (const chore of chores.splice(0)) chore();
  }

  /** @param {() => void} chore */
  function putOff(chore) {
    chores.push(chore);
    wake();
  }

  /**
   * In a busy frame, the players' own wells alone are drawn, so that it can still be on time. Returns whether the
   * rest has to follow.
   */
  function draw(isBusy = false) {
    for (const view of large) view.well.draw();
    if (isBusy) return true;
    for (const view of large) view.drawTheRest();
    for (const view of small) view.draw();
    doChores();
    return false;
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
    doChores();
    for (const view of large) view.figures.write();
    const box = room.getBoundingClientRect();
    if (!box.width || !box.height) return;
    let cell = arrange(box, 0);
    const guideHeight = placeGuide();
    if (guideHeight) cell = arrange(box, guideHeight);
    // Sizing a canvas wipes it, and this may be too late in the frame to wait for the next.
    draw();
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
    doChores();
    for (const view of views.slice(1)) view.close();
    removeTheOthers();
    [large, small] = [[first], []];
    for (const [size, isUpsideDown] of wanted.slice(1)) {
      if (size === "large") large.push(createLargeView(copyOf(first.element, isUpsideDown), offscreen));
      else small.push(createSmallView(size, offscreen));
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

  /** @param {number} view */
  const effectsOf = (view) => (prefersStillness() ? undefined : views[view].well.effects);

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
    part(view, part, nodes) {
      const patch = () => patchChildren(views[view].parts[part], nodes);
      if (part === "stats") large[view].figures.setLabels(nodes);
      else if (part === "goal" || part === "caption" || part === "charge") putOff(patch);
      else patch();
    },
    /** @type {Messages["figures"]} */
    figures(view, values) {
      large[view].figures.show(values);
      wake();
    },
    /** @type {Messages["clock_ahead"]} */
    clockAhead: (view, ...ticks) => large[view].figures.showLater(...ticks),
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
    rim: (view, mood, rowsWaiting, rowsReady) =>
      putOff(() => views[view].well.setRim(mood, rowsWaiting, rowsReady)),
    /** @type {Messages["previews"]} */
    previews(view, which, pieces, slots, dimmed, bagEnd) {
      const hasResized = views[view].previews[which].show(pieces, slots, dimmed, bagEnd);
      if (hasResized && small.length) layOutSoon();
      wake();
    },
    /** @type {Messages["callout"]} */
    callout: (view, nodes, size) => putOff(() => large[view].showCallout(nodes, size)),
    /** @type {Messages["impact"]} */
    impact(view, letter, cells, rowsDropped, flashes) {
      effectsOf(view)?.start("impact", letter, cells, rowsDropped, flashes);
      if (rowsDropped && !prefersStillness()) views[view].well.thud();
    },
    /** @type {Messages["crumble"]} */
    crumble: (view, rows, startSize) => effectsOf(view)?.start("crumble", rows, startSize),
    /** @type {Messages["sweep"]} */
    sweep: (view, rows) => effectsOf(view)?.start("sweep", rows),
    /** @type {Messages["surge"]} */
    surge(view, row, rowsSent) {
      effectsOf(view)?.start("surge", row, rowsSent);
      if (!prefersStillness()) putOff(() => views[view].well.recoil());
    },
    /** @type {Messages["attack"]} */
    attack(from, to) {
      if (prefersStillness()) return;
      putOff(() => showAttack(views[from].well.element, views[to].well.element, to === 0));
    },
    /** @type {Messages["cheer"]} */
    cheer(view, size, row, flashes) {
      if (!prefersStillness()) putOff(() => large[view].cheer(size, row, flashes));
    },
  };
}
