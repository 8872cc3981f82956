/** Menus can be pinched larger, but play needs the whole well in view and every stroke for itself. */

import { byId } from "./dom.js";

const viewport = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=viewport]"));
const zoomable = viewport.content;

export const isZoomed = () => (visualViewport?.scale ?? 1) > 1.01;

/** A page can only zoom out by lowering its limit. Where that is ignored, a pinch still works. @param {boolean} plays */
export function fitZoom(plays) {
  const content = plays && isZoomed() ? `${zoomable}, maximum-scale=1` : zoomable;
  if (viewport.content !== content) viewport.content = content;
}

visualViewport?.addEventListener("resize", () => byId("app").classList.toggle("zoomed", isZoomed()));
