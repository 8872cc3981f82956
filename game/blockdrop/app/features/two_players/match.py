"""A match between two people at one screen."""

from blockdrop.app import words
from blockdrop.app.features.two_players.pair import note_match
from blockdrop.app.features.two_players.results import RematchScreen
from blockdrop.app.features.two_players.seats import TwoPlayers
from blockdrop.app.input.seating import SEATS, Seating
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.screen import App
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.events import Locked
from blockdrop.play.handling import Handling
from blockdrop.replay.recording import Recording
from blockdrop.saves.records import Placing
from blockdrop.text import _


class MatchScreen(LiveScreen):
    seating: Seating

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__(app, recording)
        self._two = app.shared(TwoPlayers)
        self._two.pair.load()
        self.seating = self._two.seating
        self._awaits_pads = False
        if any(recording.logs) and not self.seating.devices:  # carried on, by people who have yet to join
            self.seating.await_pads(self._two.pair.pads)
            self._awaits_pads = bool(self.seating.lost_pads)
        self._names = [words.seat_name(self.contest.setup, seat) for seat in SEATS]
        self._guides: dict[int, Node] = {}  # by seat: in the well, until that player has pressed something

    def _handling(self, player: int) -> Handling:
        device = self.seating.devices.get(player, "keys")
        return self._two.pair.players[player].handling(self.contest.setup.rules, device)

    def enter(self) -> None:
        super().enter()
        self._stage.cues.names = self._names
        self._guides = {
            seat: el(".seat-guide", self._two.guide_for(seat, self.contest.wells[seat].rules))
            for seat, tally in self.recording.tallies.items()
            if not (tally.keys or tally.pieces)
        }
        if self._awaits_pads or not self._two.has_room:
            self._awaits_pads = False
            self.app.interrupt()

    def resized(self) -> None:
        if not self._two.has_room:
            self.app.interrupt()

    def locked(self, seat: int, locks: list[Locked]) -> None:
        super().locked(seat, locks)
        pads = self.seating.lost_pads | self.seating.pads
        self._two.pair.note_pads([pads.get(each) for each in SEATS])

    def press(self, player: int, action: str) -> None:
        self.seating.steered(player, self._devices.last_used)
        if self.name == "playing" and player in self._guides:
            del self._guides[player]
            self.app.redraw()
        super().press(player, action)

    def _show_results(self, placing: Placing) -> None:
        note_match(self.app.saves, placing.entry.summary, int(self.app.host.unix_seconds()))
        self.app.home(RematchScreen(self.app, self))

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        if contest.losers:  # a round has just ended
            self._guides = {}
        views = list(super()._scene_of(contest, count))
        for seat, guide in self._guides.items():
            if not contest.wells[seat].playfield.pieces:
                views[seat] = views[seat]._replace(note=el(".slot", guide, views[seat].note))
        if self._two.pair.seats == "facing" and self._devices.has_touch:
            views[1] = views[1]._replace(is_upside_down=True)
        return tuple(views)

    def in_the_pause(self) -> list[Child]:
        two, rows = self._two, el(".card.list", *map(self._seat_row, SEATS))
        return [two.lack_of_room() or self._lost_pads(), rows, two.swap_button()]

    def _seat_row(self, seat: int) -> Node:
        kind = "p.note.bad" if seat in self.seating.lost_pads else "p.note"
        device = el(kind, self._two.device_of(seat), role="status")
        buttons = self._two.control_buttons(seat, self.contest.setup.rules, "quiet.square")
        return el(".seat-row", el("div", el("strong", self._names[seat]), device), *buttons)

    def _lost_pads(self) -> Child:
        names = [self._names[seat] for seat in sorted(self.seating.lost_pads)]
        if not names:
            return None
        one = _("Waiting for the pad of {name}. Plug it in, and press a button on it.", name=names[0])
        both = _("Waiting for both pads. Plug them in, and press a button on each.")
        return el("p.card.kindly", both if len(names) > 1 else one, role="alert")
