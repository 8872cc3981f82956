"""The wait for a hint in the page, against the wait for the bot alone; and the frames during a long count."""

from statistics import median

from playwright.sync_api import Page

from blockdrop import fumen
from blockdrop.base.jobs import finish
from blockdrop.core.queue import some_bag
from blockdrop.core.randomness import Dice
from blockdrop.solver.search import Search
from blockdrop.train.drills.perfect_clears import EVERYONE_S_MOVES, solvable_case
from tools.bench import _playing as playing
from tools.bench._targets import require
from tools.instruments import instruments

CASES = 10  # of each size
MOST_RATIO = 2
TOO_TALL = ["X........."] * 8  # for any perfect clear, so only the bot thinks

# From the press until the frame that has the answer.
WAIT = """async () => {
  const began = performance.now();
  for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "KeyH", key: "h" }));
  do await new Promise(requestAnimationFrame);
  while (probe.ask("app.screen.works"));
  return performance.now() - began;
}"""
FRAME_GAPS = """async () => {
  const times = [];
  while (times.length < 200) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
}"""


def practise(page: Page, board: list[str], queue: str) -> None:
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        fumen.encode([fumen.Page(board, fumen.quiz_comment(None, queue))]),
    )
    page.click("#play-from-here")
    playing.wait_for(page, "practice")


def hint(page: Page, board: list[str], queue: str) -> tuple[float, bool]:
    """The ms, and whether it is toward a perfect clear."""
    practise(page, board, queue)
    ms: float = page.evaluate(WAIT)
    return ms, "Perfect clear" in page.inner_text("#well-note")


def main() -> None:
    dice, is_met = Dice(1), True
    with playing.chromium() as browser, playing.our_game(browser, instruments("python_probe")) as page:
        print(f"The first hint of a visit: {hint(page, TOO_TALL, some_bag(dice))[0]:.0f} ms")
        alone = median(hint(page, TOO_TALL, some_bag(dice))[0] for _ in range(CASES))
        print(f"The bot alone: {alone:.0f} ms")
        for pieces in range(3, 7):
            cases = [finish(solvable_case(dice, pieces, Search(EVERYONE_S_MOVES))) for _ in range(CASES)]
            solvable = [hint(page, case.board.picture(), case.queue) for case in cases]
            by_chance = [hint(page, case.board.picture(), some_bag(dice)) for case in cases]
            print(f"{pieces} pieces: {sum(found for _, found in solvable)} of {CASES} clears found")
            for name, hints in (("with a clear", solvable), ("with any bag", by_chance)):
                waits = [ms for ms, _ in hints]
                ratio = median(waits) / alone
                print(
                    f"  {name}: {median(waits):.0f} ms, {ratio:.2f} of the bot's; at most {max(waits):.0f} ms"
                )
                is_met &= ratio <= MOST_RATIO
            is_met &= all(found for _, found in solvable)
        practise(page, [], "T")
        page.click("#menu")
        page.fill("#queue", "*p7,*p4")
        page.click("#odds")
        gaps = page.evaluate(FRAME_GAPS)
        print(
            f"Between frames, while counting *p7,*p4: {median(gaps):.0f} ms, and at most {max(gaps):.0f} ms"
        )
    require(is_met)


if __name__ == "__main__":
    main()
