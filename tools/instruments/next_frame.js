// For each key that changes the game, looks at every player's well at the end of the very next frame.
// `watchPresses()` returns a list that fills with `{ drawn, ms }`.
window.watchPresses = () => {
  const presses = [];
  const cellsOf = ({ cells, board }) => [
    ...cells,
    ...board.flatMap((row, down) =>
      [...row].flatMap((mark, x) => (mark === "." ? [] : [[x, board.length - 1 - down]])),
    ),
  ];

  /** Each well that a person steers: its state, and its element. */
  const wells = () => {
    const state = blockdrop.state();
    const views = [...document.querySelectorAll(".large-view")];
    return views.map((view, player) => [
      player ? state.opponent : state,
      view.querySelector(".well:not(.small-view)"),
    ]);
  };

  /** Both layers, at one pixel for each cell. */
  function isDrawn([state, well]) {
    const [cells, canvases] = [cellsOf(state), well.querySelectorAll(".stack, .live")];
    const rows = Math.round((10 * canvases[0].height) / canvases[0].width);
    const pen = new OffscreenCanvas(10, rows).getContext("2d");
    pen.imageSmoothingEnabled = false;
    for (const canvas of canvases) pen.drawImage(canvas, 0, 0, 10, rows);
    const { data } = pen.getImageData(0, 0, 10, rows);
    // A piece dims to a half as it locks; a ghost or a trail is fainter than that.
    return cells.every(([x, y]) => y >= rows || data[((rows - 1 - y) * 10 + x) * 4 + 3] > 120);
  }

  let before = "";
  const picture = () => JSON.stringify(wells().map(([state]) => cellsOf(state)));
  addEventListener(
    "keydown",
    () => {
      before = picture();
    },
    { capture: true },
  );
  addEventListener("keydown", ({ timeStamp }) => {
    if (picture() === before) return;
    // Asked for after the page's own, so it runs after it, in the same frame.
    requestAnimationFrame(() => {
      const ms = performance.now() - timeStamp;
      presses.push({ ms, drawn: wells().every(isDrawn) });
    });
  });
  return presses;
};
