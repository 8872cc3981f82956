"""The monkey is taken to every screen and let loose: no error, no stuck key, no dead end, no lost record.

A short run is the default. BLOCKDROP_MONKEY=7, or a range such as 1-20, makes a long one with each seed.
"""

import json
import os

import pytest

from blockdrop.saves.records import RECENT
from blockdrop.workshop.modes import EXAMPLES
from tests.app.features.stages.samples import LONG_PACK
from tests.browser.driving import open_text, until
from tests.browser.monkey import INIT_SCRIPT, Monkey
from tests.browser.one_relay import served_with
from tests.browser.pixels import assert_stack_is_drawn
from tests.browser.stores import WITH_ROWS
from tests.browser.tour import MANY_QUEUES, REPLAYS, leave_games_unfinished, take_step
from tests.support.challenges import link_of
from tests.support.own_bots import TIDY
from tests.support.servers import Relay
from tests.support.tetrio_files import match_of, stacked
from tests.support.ways import Step, screens_in_the_source, ways_to

LONG_SEEDS = [int(seed) for seed in os.environ.get("BLOCKDROP_MONKEY", "").split("-") if seed]
SEEDS = range(LONG_SEEDS[0], LONG_SEEDS[-1] + 1) if LONG_SEEDS else [0]
MOVES_ON_A_SCREEN = 80 if LONG_SEEDS else 12
MOST_STEPS_HOME = 100

# The ways that `ways_to` can't find. The screen is the first word; a step is a control or a method of Keeper.
ROUTES = {
    "menu": [],
    "playing": ["start_game"],
    "paused": ["start_game", "#stage [data-action=pause]"],
    "ending": ["start_game", "top_out"],
    "results": ["start_game", "top_out", "wait"],
    "share": ["start_game", "top_out", "wait", "#share"],
    "review": ["start_game", "top_out", "wait", "#review", "wait"],
    "review of speed": ["start_game", "top_out", "wait", "#review", "wait", "#part-speed"],
    "send_challenge": ["start_game", "top_out", "wait", "#challenge", "wait"],
    "playing a race": ["open_challenge", "wait", "#accept", "count_down"],
    "results of a race": ["open_challenge", "wait", "#accept", "count_down", "top_out", "wait"],
    "two_players": ["make_room_for_two", "#friends", "#two-players"],
    "playing for two": ["start_match"],
    "paused for two": ["start_match", "#view + .large-view [data-action=pause]"],
    "results for two": ["start_match", "top_out", "wait"],
    "room": ["create_room"],
    "room_setup": ["create_room", "#set-up"],
    "member": ["create_room", "#member-0"],
    "playing in a room": ["start_online_match"],
    "match_menu": ["start_online_match", "escape"],
    "results in a room": ["start_online_match", "top_out", "wait"],
    "playing a battle": ["start_battle"],
    "playing and out of a battle": ["start_battle", "get_knocked_out"],
    "imported_match": ["import_a_match"],
    "replay of an import": ["import_a_match", "#replay", "wait"],
    "mistake": [
        "import_a_match",
        "#own-0",
        "#review",
        "wait_for_the_coach",
        "#back",
        "#back",
        "#train",
        "#your-mistakes",
        "#start",
    ],
    "replay": ["open_replay", "wait"],
    "working": ["#train", "#practice", "escape", "type_many_queues", "#odds"],
    "picture": ["start_game", "top_out", "wait", "#picture"],
    "question": ["#records", "#storage", "wait", "#delete-everything"],
    "unfinished": ["leave_games_unfinished", "#more-unfinished"],
    "own_rules": ["#mode-custom", "#custom-set-up"],
    "match_setup": ["#mode-versus", "#versus-set-up"],
    "tool_menu": ["#train", "#drill-four-wide", "wait", "escape"],
    "playing a stage": ["#journey", "#stage-1", "wait"],
    "stage_card": ["open_pack", "#stage-1"],
    "stage_verdict": ["open_pack", "#stage-1", "#play", "wait", "drop", "wait"],
    "receipt": ["open_pack", "#stage-1", "#play", "wait", "drop", "wait", "#onward"],
    "stage_editor": ["#train", "#own-stages", "#make-a-stage"],
    "stage_settings": ["#train", "#own-stages", "#make-a-stage", "#set-up"],
    "share_pack": ["open_pack", "#share"],
    "workshop": ["open_bot"],
    "own_bots": ["open_bot", "#bots"],
    "mode_workshop": ["open_mode"],
    "own_modes": ["open_mode", "#modes"],
    "playing my own mode": ["open_mode", "run_bot", "count_down"],
    "practice_menu": ["#train", "#practice", "escape"],
    "kept_positions": ["#train", "#practice", "escape", "#kept-positions"],
    "drill": ["#train", "#perfect-clears", "#drill-perfect-5", "wait"],
    "drill of four-wide": ["#train", "#drill-four-wide", "wait"],
    "drill of an opener": ["#train", "#openers", "[id^=drill-dt-cannon]", "wait"],
    "bot_run": ["open_bot", "#rival-bot", "run_bot"],
    "playing my own bot": ["open_bot", "#rival-you", "run_bot", "count_down"],
    **{name: ["#settings", f"#{name}"] for name in ("touch", "look", "sound", "about")},
}
WAYS_OUT = [
    "#quit-to-menu",
    "#leave",
    "#forfeit",
    "#give-up",
    "#to-the-room",
    "#cancel",
    "#keep-it",
    "#stop",
    "#back",
    "#menu",
    "#paint.primary",
    "#stage [data-action=pause]",
]

# A dropped file can end a game while the stores are being read, so the state is read before them.
# The small store is read next, since games move from there to the database.
LOOK = f"""async (frames) => {{
  await clock.frames(frames);
  const failure = document.getElementById("failure");
  if (!failure.hidden) return {{ failure: failure.textContent }};
  const state = blockdrop.state();
  const mine = probe.ask(`hasattr(app.screen, 'recording') and app.screen.recording.origin != 'bot'
      and app.screen.is_kept
      and not app.screen.contest.setup.is_online`.replaceAll("\\n", ""));
  const tally = mine && probe.ask("app.screen.recording.tally.score");
  const small = Object.entries(localStorage).map(([key, text]) => ({{ key, text }}));
  const rows = [...small, ...(await ({WITH_ROWS})("readonly", (rows) => rows.getAll()))];
  const results = rows.filter((row) => /^(blockdrop:)?game:/.test(row.key));
  const games = results.map((row) => JSON.parse(row.text).data);
  return {{
    ...state,
    mine,
    tally,
    games: games.map((game) => [game.id, game.summary.score]).sort((one, other) => one[1] - other[1]),
    deletions: window.deletions,
  }};
}}"""
COUNT_DELETIONS = """
window.deletions = 0;
addEventListener("click", ({ target }) => { deletions += /^delete-it/.test(target.id); }, { capture: true });
"""

WHERE_IS_THE_WAY_OUT = """() => {
  const button = document.querySelector("#quit-to-menu, #leave, #forfeit, #give-up");
  const focused = document.activeElement;
  if (!button || button === focused) return button ? "focused" : "absent";
  const [there, here] = [button, focused].map((each) => each.getBoundingClientRect());
  return there.top !== here.top ? "elsewhere" : there.left < here.left ? "left" : "right";
}"""


class Keeper:
    """Leads the monkey about, and checks the page after everything that it does."""

    def __init__(self, page, seed):
        self.page, self.monkey = page, Monkey(page, seed)
        self.routes = ROUTES | ways_to(screens_in_the_source() - {"closed", *ROUTES})
        self.games = {}  # every game that was ever stored: its score, by id
        self._unsaved_scores, self.imports = None, 0
        self._deletions, self._may_lose = 0, False  # from a yes to deleting, until that work has ended
        self.look()

    def look(self, frames=1):
        seen = self.seen = self.page.evaluate(LOOK, frames)
        assert "failure" not in seen, seen["failure"]
        stored = dict(seen["games"])
        lost = [game for game, score in self.games.items() if stored.get(game, -1) < score]
        self._may_lose |= seen["deletions"] > self._deletions
        assert not lost or self._may_lose, "a record was lost"
        self._deletions, self._may_lose = seen["deletions"], self._may_lose and seen["screen"] == "working"
        self.games = stored
        if seen["screen"] == "ending" and seen["mine"]:
            # The result of a match adds up its rounds, and its autosave has the score of the last.
            self._unsaved_scores = {seen["score"], seen["tally"]}
        elif self._unsaved_scores is not None and seen["screen"] != "working":
            offered = self.ask("[game.score for game in app.saves.autosaves.unfinished()]")
            assert self._unsaved_scores & {*stored.values(), *offered}, "a finished game was not kept"
            self._unsaved_scores = None
        return seen["screen"]

    def ask(self, expression):
        return self.page.evaluate("(expression) => probe.ask(expression)", expression)

    def let_loose(self):
        move, before = self.monkey.next_move(), self.seen
        print(f"on {before['screen']}: {move}", end=" ")  # pytest shows the trail of a failure
        print(getattr(self.monkey, move)() or "")
        screen = self.look(self.monkey.chance.choice([0, 1, 1, 2, 5, 12, 40]))
        if move == "reload" and before["mine"] and before["pieces"]:
            assert self.ask("len(app.saves.autosaves.unfinished())"), "the game under way was lost"
        if move in ("lose_contexts", "grow_heap", "resize", "rotate") and screen == "playing":
            self.check_the_picture()

    def check_the_picture(self):
        if self.look() == "playing" and self.seen["piece"]:
            assert_stack_is_drawn(self.page, self.seen["board"])

    def check_nothing_is_stuck(self):
        self.monkey.let_go()
        self.look(2)
        assert self.ask("len(app.devices.held)") == 0
        assert self.page.locator(".thumb.down").count() == 0
        before = self.seen
        if self.look(25) == "playing" and before["mine"] and before["pieces"] == self.seen["pieces"]:
            columns = [[x for x, _ in seen["cells"]] for seen in (before, self.seen)]
            assert not all(columns) or columns[0] == columns[1], "the piece slides by itself"

    # The way home, which every device must have

    def go_home(self):
        if not self.page.evaluate("document.hasFocus()"):  # Tab can leave the page, which then ignores pads
            self._rest()  # a click on a shield takes no focus
            self.page.mouse.click(1, 1)
        leave = self.monkey.chance.choice([self._leave_by_mouse, self._leave_by_keys, self._leave_by_pad])
        for _ in range(MOST_STEPS_HOME):
            if self.look() == "menu":
                return
            print(f"on {self.seen['screen']}: {leave.__name__}")
            self._rest()
            leave()
        pytest.fail(f"a dead end on {self.seen['screen']}")

    def _rest(self):
        """So that the next press isn't ignored as carried over from the last screen."""
        self.page.evaluate("clock.skip(800); document.querySelectorAll('.shield').forEach((e) => e.remove())")

    def _leave_by_mouse(self):
        if point := next(filter(None, map(self.monkey.point_on, WAYS_OUT)), None):
            self.page.mouse.click(**point)

    def _leave_by_keys(self):
        self.page.keyboard.press(self._next_press("Escape", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter"))

    def _leave_by_pad(self):
        button = self._next_press(9, 13, 14, 15, 0)
        self.page.evaluate(f"() => {{ fakePad.plug(true); fakePad.buttons[{button}].pressed = true; }}")
        self.look()
        self.page.evaluate("fakePad.letGo()")

    def _next_press(self, escape, down, left, right, confirm):
        """Escape would only resume from a game's or a tool's menu, so there it walks to the way out."""
        presses = {"absent": escape, "elsewhere": down, "left": left, "right": right, "focused": confirm}
        return presses[self.page.evaluate(WHERE_IS_THE_WAY_OUT)]

    # The way to a screen

    def go_to(self, screen):
        for step in self.routes[screen]:
            if isinstance(step, Step):
                take_step(self.page, step, self._click)
                until(self.page, f"s.screen === '{step.screen}'")
            elif hasattr(self, step):
                getattr(self, step)()
            else:
                self._click(step)
            self.look()
        self.page.wait_for_timeout(50)
        assert self.look() == screen.split()[0]

    def _click(self, selector):
        self._rest()
        point = self.monkey.point_on(selector)
        assert point, f"{self.seen['screen']} has no {selector}"
        self.page.mouse.click(**point)

    def start_game(self):
        self.monkey.follow_link(f"mode={self.monkey.chance.choice(['marathon', 'sprint', 'dig', 'endless'])}")
        self.count_down()

    def start_battle(self):
        self.monkey.follow_link(
            f"mode=battle&rules=modern&strength=1&players={self.monkey.chance.randint(3, 8)}"
        )
        self.count_down()

    def get_knocked_out(self):
        while self.look(8) == "playing" and self.ask("app.screen.plays"):
            self.ask("app.screen.press(0, 'hard_drop') or app.screen.release(0, 'hard_drop')")

    def start_match(self):
        self.make_room_for_two()
        self.monkey.follow_link(f"players=2&mode={self.monkey.chance.choice(['versus', 'sprint'])}")
        self.count_down()

    def create_room(self):
        for control in ("#friends", "#play-online", "#create-room"):
            self._click(control)
            self.look()
        self.page.wait_for_selector("#ready")

    def start_online_match(self):
        self.create_room()
        for control in ("#set-up", "#wins-1", "#done", "#add-bot", "#ready"):
            self._click(control)
            self.look()
        while self.look(5) != "playing":
            pass

    def make_room_for_two(self):
        self.monkey.resize((1024, 768))
        until(self.page, "probe.ask('app.devices.window[0]') === 1024")

    def count_down(self):
        self.look(100)

    def open_challenge(self):
        open_text(self.page, link_of())

    def top_out(self):
        """Past the keyboard, as the monkey may have unbound every key."""
        while self.look(8) == "playing":
            self.ask("app.screen.press(0, 'hard_drop') or app.screen.release(0, 'hard_drop')")

    def wait(self):
        while self.look(5) in ("menu", "ending", "working"):
            pass

    def escape(self):
        self.page.keyboard.press("Escape")

    def leave_games_unfinished(self):
        leave_games_unfinished(self.page)

    def open_replay(self):
        open_text(self.page, (REPLAYS / "modern-versus.blockdrop").read_text())

    def import_a_match(self):
        self.imports += 1  # other pieces each time, as the monkey may have played the last one's cards
        keys = stacked(self.imports, 8, blunders=(3, 4, 5))
        open_text(self.page, json.dumps(match_of((keys, keys, 0))), "match.ttrm")
        self.wait()
        if self.look() == "question":
            self._click("#i-am-0")

    def wait_for_the_coach(self):
        while self.look(5) != "review" or self.ask("app.screen.works"):
            pass

    def type_many_queues(self):
        self.page.fill("#queue", MANY_QUEUES)

    def open_bot(self):
        open_text(self.page, TIDY, "tidy.py")
        self.wait()

    def open_mode(self):
        open_text(self.page, EXAMPLES[0].source, "fuse.py")
        self.wait()

    def open_pack(self):
        open_text(self.page, LONG_PACK, "long.toml")
        self.wait()

    def drop(self):
        while self.look(8) == "countdown":
            pass
        self.top_out()

    def run_bot(self):
        """Its Python starts by the real clock."""
        self._rest()
        self.page.click("#run")
        while self.look().endswith("workshop"):
            assert not self.page.locator(".report.fault").count()
            self.page.wait_for_timeout(50)


def test_a_room_on_any_other_relay_would_be_stopped(open_game, relay):
    with Relay() as other:
        page = open_game(f"room=new&relay={other.url}", init_script=served_with(relay.url), offline=False)
        page.evaluate("() => { window.reportError = (error) => { window.stopped = error.message; }; }")
        page.click("#create-room")
        until(page, "window.stopped")
        assert other.url in page.evaluate("stopped")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_monkey_breaks_nothing(open_game, relay, seed):
    script = INIT_SCRIPT + COUNT_DELETIONS + served_with(relay.url)
    keeper = Keeper(open_game(init_script=script, has_touch=True, offline=False), seed)
    for screen in keeper.monkey.chance.sample(list(keeper.routes), len(keeper.routes)):
        keeper.go_to(screen)
        for _ in range(MOVES_ON_A_SCREEN):
            keeper.let_loose()
        keeper.check_nothing_is_stuck()
        keeper.go_home()

    keeper.go_to("results")
    keeper.monkey.reload()
    until(keeper.page, "probe.ask('app.saves.history.has_heard')")
    keeper.look()
    shown = keeper.ask("[game.id for game in app.saves.records.recent().games]")
    assert len(shown) == min(len(keeper.games), RECENT) > 0
    assert set(shown) <= set(keeper.games)
