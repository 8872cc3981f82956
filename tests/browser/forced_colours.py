"""What a contrast theme of Windows would take away from the page as it stands."""

from tests.browser.fitting import NAME

# Only paint shows a shape that has no words, a box to type in, or which of a row is chosen.
_PAINTED = (
    """() => {
    const name = """
    + NAME
    + """;
    const canvas = getComputedStyle(document.documentElement).backgroundColor;
    const rgb = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).join();
    const shows = (colour) => !/^rgba.*, 0\\)$/.test(colour) && rgb(colour) !== rgb(canvas);
    const hasEdge = (style, side) =>
        style[`${side}Style`] !== "none" && parseFloat(style[`${side}Width`]) && shows(style[`${side}Color`]);
    const isPainted = (style) =>
        shows(style.backgroundColor) || style.backgroundImage !== "none" || style.boxShadow !== "none" ||
        ["borderTop", "borderLeft"].some((side) => hasEdge(style, side));
    const layers = (each) => [null, "::before", "::after"]
        .map((part) => getComputedStyle(each, part))
        .filter((style) => style.content !== "none");
    const lookOf = (each) => layers(each)
        .map(({ backgroundColor: fill, border, boxShadow }) => [shows(fill) && fill, border, boxShadow])
        .join();

    const facts = [];
    for (const each of document.querySelectorAll("body *")) {
        if (!each.checkVisibility() || each.closest("svg, #toast")) continue;
        const isField = each.matches("input, textarea");
        const isShape = !each.textContent.trim() && !each.querySelector("svg, canvas");
        if ((isField || isShape) && layers(each).some(isPainted))
            facts.push(`${name(each)} in ${name(each.parentElement)} is drawn`);
        const { backgroundImage, appearance } = getComputedStyle(each);
        if (each.type === "range" && (backgroundImage !== "none" || appearance !== "none"))
            facts.push(`${name(each)} has a track`);
        const other = each.matches("[aria-checked=true], [aria-pressed=true]") &&
            each.parentElement.querySelector(":scope > :is([aria-checked=false], [aria-pressed=false])");
        if (other && lookOf(each) !== lookOf(other)) facts.push(`${name(each)} looks chosen`);
    }
    return facts;
}"""
)


def lost_in_forced_colours(page):
    usual = page.evaluate(_PAINTED)
    page.emulate_media(forced_colors="active")
    forced = page.evaluate(_PAINTED)
    page.emulate_media(forced_colors="none")
    return [f"in forced colours, no longer true: {fact}" for fact in usual if fact not in forced]
