"""Words that have not changed stay translated. The translator here is a stand-in for a browser's own."""

import pytest

from tests.browser.driving import FIXTURES, click, open_text, press, run, start, wait_for

# Chrome wraps each text in <font>, and may reorder a sentence; Firefox writes into the text itself.
TRANSLATE = """(wraps) => {
    const isOpen = (each) => each.translate && each.checkVisibility() && !each.closest(".unseen");
    const found = [];
    const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((each) => /^[^«]*\\w/.test(each.data) && isOpen(each.parentElement))) {
        found.push(text.data);
        text.data = `«${text.data}»`;
        if (!wraps) continue;
        const font = document.createElement("font");
        text.replaceWith(font);
        font.append(text);
        if (font.parentElement.matches("p")) font.parentElement.prepend(font);
    }
    for (const each of [...document.querySelectorAll("#app [title]:not([title^='«'])")].filter(isOpen)) {
        found.push(each.title);
        each.title = `«${each.title}»`;
    }
    return found;
}"""


@pytest.mark.parametrize("wraps", [True, False], ids=["chrome", "firefox"])
def test_only_new_words_need_translating(page, wraps):
    def translate():
        return page.evaluate(TRANSLATE, wraps)

    assert "Play" in (first := translate())
    assert "ck Dr" not in first
    press(page, "ArrowUp")
    assert translate() == ["2"]

    click(page, "#train", "#lessons", "#lesson-tuck")
    run(page, 20)
    press(page, "KeyH")
    translate()
    click(page, "#stage [data-action=undo]")
    assert translate() == []

    start(page)
    translate()
    run(page, 2000)
    assert translate() == []

    open_text(page, (FIXTURES / "replays" / "modern-sprint.blockdrop").read_text("utf-8"))
    wait_for(page, "replay")
    translate()
    run(page, 2000)
    assert translate() == []
