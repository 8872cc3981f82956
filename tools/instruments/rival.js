// Times a piece's sideways moves, on a clock that two pages of one machine share.
// `watchKeys()` fills a list with `[time, column]` for each key here. `watchRival()` does so for each frame
// at whose end the last rival's piece is on the canvas in a new column. It asks for no frame itself.
{
  const shared = (time) => performance.timeOrigin + time;

  window.watchKeys = () => {
    const moves = [];
    const column = () => Math.min(...blockdrop.state().cells.map(([x]) => x));
    addEventListener("keyup", () => moves.at(-1)?.push(column()));
    addEventListener("keydown", ({ timeStamp }) => moves.push([shared(timeStamp)]));
    return moves;
  };

  function drawnColumn() {
    const canvas = [...document.querySelectorAll(".small-view .live")].at(-1);
    const rows = Math.round((10 * canvas.height) / canvas.width);
    const pen = new OffscreenCanvas(10, rows).getContext("2d");
    pen.imageSmoothingEnabled = false;
    pen.drawImage(canvas, 0, 0, 10, rows);
    const { data } = pen.getImageData(0, 0, 10, rows);
    const filled = [...Array(10 * rows).keys()].filter((cell) => data[4 * cell + 3] > 120);
    return Math.min(...filled.map((cell) => cell % 10));
  }

  window.watchRival = () => {
    const moves = [];
    const request = requestAnimationFrame;
    let last = drawnColumn();
    window.requestAnimationFrame = (draw) =>
      request((time) => {
        draw(time);
        const [now, column] = [shared(performance.now()), drawnColumn()];
        if (column !== last) moves.push([now, column]);
        last = column;
      });
    return moves;
  };
}
