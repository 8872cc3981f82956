"""How a match between two people went: just after it, with a rematch on offer, or opened later."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.features import match_report, play, two_players
from blockdrop.app.features.two_players.pair import matches_won
from blockdrop.app.features.two_players.seats import TwoPlayers
from blockdrop.app.input.seating import SEATS
from blockdrop.app.live import places, results
from blockdrop.app.live.results import GameResults, Verdict
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.player.choice import choice_of
from blockdrop.app.screen import App
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import whole_well
from blockdrop.app.ui.widgets import Action, button, table
from blockdrop.play import handicaps
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from blockdrop.text import Text, _, figures, joined


class MatchResults(GameResults):
    def __init__(self, app: App, recording: Recording, delete: Action | None = None) -> None:
        self._summaries = [summarise(recording, seat) for seat in SEATS]
        super().__init__(app, self._summaries[0], None)
        self._delete = delete
        self._replay, self._setup = recording.replay(), recording.contest.setup
        self._names = [words.seat_name(self._setup, seat) for seat in SEATS]
        self._title = words.ending(self._setup, self._summary.status, self._summary.wins)
        self._report = match_report.results_card(app, self._setup, recording)
        self._winner = int(self._summary.status == "lost")
        self._winners_board = whole_well(recording.contest.wells[self._winner].playfield.board.rows)

    def _standing(self) -> Text | None:
        return None

    def _ways_on(self) -> list[Child]:
        return [self._back_row(self._delete)]

    def view(self) -> Node:
        first = self._summaries[0]
        line = joined(" · ", [words.game_title(self._setup), figures.clock(first.time_ms)])
        notes = places.handicap_notes(self._setup, SEATS)
        marks = [self._score(), *notes, el("p.note", self._standing())]
        picture = results.picture_button(self._show_picture)
        actions = [*self._ways_on(), results.replay_buttons(self.app, self._replay, picture)]
        return el(
            ".page.wide.results",
            self._podium(line, self._title, marks, actions),
            self._report() if self._report else self._figures_of_a_race(),
        )

    def _figures_of_a_race(self) -> Node:
        first, second = self._summaries
        ones, others = (results.figures_of(each)[1:] for each in self._summaries)  # they share a time
        rows: list[list[Child]] = [
            [name, one, other] for (name, one), (_name, other) in zip(ones, others, strict=True)
        ]
        dotted = results.curve(second.pace, second.time_ms)
        return el(
            ".columns",
            el(".card.list.both", table(["", *self._names], rows)),
            results.pace_card(first, dotted, _("Dotted: {name}", name=self._names[1])),
        )

    def _show_picture(self) -> None:
        summary, (winner, loser) = self._summaries[self._winner], self._names[:: -1 if self._winner else 1]
        line = _("{first} against {second}", first=winner, second=loser)
        line = places.uneven(self._setup, handicaps.WINS, (self._winner, 1 - self._winner)) or line
        play.show_picture(
            self.app, Verdict(summary, self._title, words.result(summary), line), self._winners_board
        )

    def _score(self) -> Node:
        first, second = (el("span", name) for name in self._names)
        return el(".scoreline", first, el("p.headline", words.result(self._summary)), second)


class RematchScreen(MatchResults):
    """Each accepts with their own button on the screen, their hard-drop key, or the confirm of their pad."""

    first_focus = "rematch-0"
    _game: LiveScreen

    def __init__(self, app: App, game: LiveScreen) -> None:
        super().__init__(app, game.recording)
        self._two = two = app.shared(TwoPlayers)
        self._game = game
        self.seating = two.seating
        self._accepted: set[int] = set()
        names = tuple([seat.name for seat in self._setup.seats])
        self._tally = matches_won(app.saves, names, int(app.host.unix_seconds()))
        app.out.send.announce(joined(". ", [self._title, words.result(self._summary), self._standing()]))

    def enter(self) -> None:
        self._accepted.clear()

    def watched(self) -> object:
        return self._two.seating.standing

    def capture(self, device: str, control: str) -> bool:
        seat, action = self._two.seating.binding("keys", 0, control)
        accepts = device == "keys" and action == "hard_drop" and seat not in self._accepted
        if accepts:
            self._accept(seat)
        return accepts

    def command(self, name: str) -> bool:
        if not name.startswith("rematch-"):
            return False
        pads_seat = self._two.seating.seat_of_pad(self._two.devices.last_pad)
        self._accept(int(name[-1]) if pads_seat is None else pads_seat)
        return True

    def _accept(self, seat: int) -> None:
        self._accepted.add(seat)
        self.app.redraw()
        if len(self._accepted) == len(SEATS):
            self._game.play_again()
        else:
            self.app.out.send.sound("countdown")
            self.app.out.send.announce(_("{name} is ready", name=self._names[seat]))

    def _standing(self) -> Text:
        first, second = self._tally
        if first == second:
            return _("Matches so far: all square at {tally}", tally=figures.rounds(self._tally))
        tally = figures.rounds((max(self._tally), min(self._tally)))
        return _("Matches so far: {name} leads {tally}", name=self._names[second > first], tally=tally)

    def _ways_on(self) -> list[Child]:
        set_up = partial(two_players.show_lobby, self.app, choice_of(self._setup))
        return [
            el(".rematch", *map(self._rematch_button, SEATS)),
            el(
                ".row",
                button("set-up", _("Set up"), set_up, "", "settings"),
                button("menu", _("Menu"), self.escape),
            ),
        ]

    def _rematch_button(self, seat: int) -> Node:
        """It acts as a finger lands, since two fingers at once make no click."""
        two, name, is_ready = self._two, self._names[seat], seat in self._accepted
        keys = two.pair.players[seat].bindings["keys"].controls_that_do("hard_drop")[:1]
        device = two.seating.devices.get(seat, two.devices.last_used)
        controls = {"keys": keys, "pad": ["button0"]}.get(device, [])
        caps = [el("kbd", two.devices.labels[each], translate="no") for each in controls]
        return el(
            "button.button.ready" if is_ready else "button.button.primary",
            *[icon("tick")] if is_ready else caps,
            el("span", _("{name} is ready", name=name) if is_ready else _("Rematch, {name}?", name=name)),
            id=f"rematch-{seat}",
            type="button",
            data_action=f"rematch-{seat}",
        )
