/** The stage: one table or two, and any small well. It keeps what Python last sent, and redraws only what changed. */

import { all, byId } from "../ui/dom.js";
import { SECOND } from "../ui/second-half.js";
import { crumble, sweep } from "./effects.js";
import { placeGuide } from "./guide.js";
import { fit, ROWS } from "./layout.js";
import { prefersStillness } from "./look.js";
import { createRival } from "./rival.js";
import { createTable } from "./table.js";

/** @import { Page } from "../messages.js" */

/** @param {import("../python.js").Send} send @param {() => void} wake asks for a frame */
export function createStage(send, wake) {
  const [stage, room, leftSide, secondHalf] = ["stage", "room", "left-side", "second-half"].map(byId);
  const tables = [createTable(""), createTable(SECOND)];
  const rival = createRival();
  const places = [...tables, rival];
  const wells = places.map((place) => place.well);
  let tablesShown = tables.slice(0, 1);

  /**
   * In a crowded frame, the players' wells alone are drawn, so that it can still be on time. The rest follows.
   * @param {number} now @param {boolean} [isCrowded]
   */
  function draw(now, isCrowded = false) {
    let needsMore = false;
    for (const table of tablesShown) needsMore = table.drawWell(now) || needsMore;
    if (isCrowded) return true;
    for (const table of tablesShown) table.drawPreviews();
    return (!rival.element.hidden && rival.draw(now)) || needsMore;
  }

  /** Returns the size of a cell. @param {DOMRect} box @param {number} spared the height kept free at its foot */
  function arrange({ width, height }, spared) {
    const layout = fit(width, height - spared, devicePixelRatio, stage.dataset.company);
    tables[0].element.style.bottom = `${spared}px`;
    for (const table of tablesShown) table.arrange(layout);
    if (layout.arrangement === "duel") tables[0].element.append(rival.element);
    else byId("hold-box").after(rival.element);
    if (rival.element.hidden) return layout.cell;
    rival.resize(layout.rivalCell);
    // In a low window it gives way to the figures in its column, however many there are.
    const excess =
      Math.max(leftSide.offsetHeight, tables[0].element.offsetHeight) - Math.ceil(height - spared);
    if (excess > 0)
      rival.resize(
        Math.max(1, Math.floor((layout.rivalCell - excess / ROWS) * devicePixelRatio)) / devicePixelRatio,
      );
    return layout.cell;
  }

  function layOut() {
    const box = room.getBoundingClientRect();
    if (!box.width || !box.height) return;
    let cell = arrange(box, 0);
    const guideHeight = placeGuide();
    if (guideHeight) cell = arrange(box, guideHeight);
    // Sizing a canvas wipes it, and this may be too late in the frame to wait for the next.
    draw(performance.now());
    wake();
    for (const [player, table] of tablesShown.entries()) {
      const { left, bottom } = table.wellBox();
      send("measured", player, left, bottom, cell, player > 0 && stage.dataset.company === "facing");
    }
  }

  function followPixelRatio() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, {
      once: true,
    });
    layOut();
  }

  new ResizeObserver(layOut).observe(room);
  addEventListener("resize", layOut);
  addEventListener("lookchange", layOut);
  for (const canvas of all("canvas", stage)) canvas.addEventListener("contextrestored", layOut);
  followPixelRatio();

  /** @param {number} well @param {import("./effects.js").Effect} effect */
  function startEffect(well, effect) {
    if (prefersStillness()) return;
    wells[well].startEffect(effect);
    wake();
  }

  return {
    draw,
    /** @type {Page["slot"]} */
    slot(id, nodes) {
      tables[0].fill(id, nodes);
      // When the guide goes, its room stays: the well must not change size under a falling piece.
      if (id === "guide" && nodes.length) layOut();
    },
    /** @type {Page["second_slot"]} */
    secondSlot: tables[1].fill,
    /** @type {Page["stack"]} */
    stack(well, floorUp, pieces) {
      wells[well].setStack(floorUp, pieces);
      wake();
    },
    /** @type {Page["live"]} */
    live(well, piece, marks) {
      wells[well].setLive(piece, marks);
      wake();
    },
    /** @type {Page["rim"]} */
    rim: (well, mood, rowsWaiting, rowsReady) => wells[well].setRim(mood, rowsWaiting, rowsReady),
    /** @type {Page["previews"]} */
    previews(well, which, pieces, slots, dimmed, bagEnd) {
      places[well].previews[which].show(pieces, slots, dimmed, bagEnd);
      wake();
    },
    /** @type {Page["company"]} */
    company(company) {
      stage.dataset.company = company;
      rival.element.hidden = company !== "small" && company !== "rival";
      secondHalf.hidden = company !== "beside" && company !== "facing";
      tablesShown = tables.slice(0, secondHalf.hidden ? 1 : 2);
      layOut();
    },
    /** @type {Page["callout"]} */
    callout: (well, nodes, size) => tables[well].showCallout(nodes, size),
    /** @type {Page["impact"]} */
    impact: (well, ...impact) => tables[well].showImpact(...impact),
    /** @type {Page["crumble"]} */
    crumble: (well, rows, startSize) => startEffect(well, crumble(rows, startSize)),
    /** @type {Page["sweep"]} */
    sweep: (well, rows) => startEffect(well, sweep(rows)),
    /** @type {Page["cheer"]} */
    cheer(well, size, row, flashes) {
      if (prefersStillness()) return;
      tables[well].cheer(size, row, flashes);
      wake();
    },
  };
}
