"""What the well really shows."""

from blockdrop.core.pieces import VISIBLE_ROWS

_STACK = """() => {
  const canvas = document.querySelector("#well .stack");
  const pen = new OffscreenCanvas(10, Math.round((10 * canvas.height) / canvas.width)).getContext("2d");
  const { width, height } = pen.canvas;
  pen.imageSmoothingEnabled = false;
  pen.drawImage(canvas, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const least = document.documentElement.dataset.blocks === "glass" ? 80 : 200; // its pane is half clear
  const mark = (x, y) => (data[4 * (y * width + x) + 3] > least ? "#" : ".");
  const row = (y) => Array.from({ length: width }, (_, x) => mark(x, y)).join("");
  return Array.from({ length: height }, (_, y) => row(y));
}"""

# How much of a picture's middle column has each of these colours of the theme.
_SHARES_OF_COLOURS = """async ([bytes, names]) => {
  const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const { width, height } = picture;
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  const colourAt = (x, y) => pen.getImageData(x, y, 1, 1).data.join();
  pen.drawImage(picture, 0, 0);
  const column = Array.from({ length: height }, (_, y) => colourAt(width >> 1, y));
  return names.map((name) => {
    pen.fillStyle = getComputedStyle(document.documentElement).getPropertyValue(name);
    pen.fillRect(0, 0, 1, 1);
    const wanted = colourAt(0, 0);
    return column.filter((colour) => colour === wanted).length / height;
  });
}"""

_COLOUR = """async (bytes) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
  return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}"""

_CONTRAST = """(behind) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.fillStyle = getComputedStyle(document.documentElement).getPropertyValue("--muted");
  pen.fillRect(0, 0, 1, 1);
  const linear = (part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const ratio = light(pen.getImageData(0, 0, 1, 1).data) / light(behind);
  return Math.max(ratio, 1 / ratio);
}"""


def colour_at(page, x, y):
    return page.evaluate(_COLOUR, list(page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})))


def contrast_at(page, x, y):
    """That muted words would have there."""
    return page.evaluate(_CONTRAST, colour_at(page, x, y))


def assert_stack_is_drawn(page, board):
    drawn = page.evaluate(_STACK)
    silhouette = ["".join("." if cell == "." else "#" for cell in row) for row in board]
    assert drawn == (["." * 10] * len(drawn) + silhouette)[-len(drawn) :]


def meter_as_drawn(page):
    """The rows of garbage that a screenshot of the meter shows: (still waiting, ready to rise)."""
    box = page.locator("#well .meter").bounding_box()
    assert box, "the meter has no place on the page"
    picture = page.screenshot(clip=box, animations="disabled")
    shares = page.evaluate(_SHARES_OF_COLOURS, [list(picture), ["--accent", "--Z"]])
    return tuple(round(share * VISIBLE_ROWS) for share in shares)


def ink_on(selector):
    """An expression: how many pixels of a canvas aren't clear. It works on one that a worker draws on."""
    return f"""((canvas) => {{
        const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        pen.drawImage(canvas, 0, 0);
        const {{ data }} = pen.getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((alpha, index) => index % 4 === 3 && alpha).length;
    }})(document.querySelector("{selector}"))"""
