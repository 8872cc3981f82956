"""Setting up a match for two: who they are, what they play with, and how it is evened out."""

from functools import partial

from blockdrop.app import games, words
from blockdrop.app.features.two_players.seats import TwoPlayers
from blockdrop.app.input.seating import SEATS, Seating
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.player.controls import MENU_COMMANDS
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.option_rows import option_rows, rules_choices
from blockdrop.app.ui.widgets import button, choices, field, listing, setting, stepper
from blockdrop.modes import modes_for_two
from blockdrop.play import handicaps
from blockdrop.play.engine import ACTIONS
from blockdrop.play.seats import NAME
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Origin
from blockdrop.text import _

_FIGHT = _("Big clears send garbage across. Whoever tops out loses the round.")
_RACE = _("The same pieces, and no garbage. The first to finish wins the round.")
_JOIN = _("To join, press one of these keys, or a button on a pad.")
_PLACES = {"beside": _("Side by side"), "facing": _("Face to face")}


def start_match(app: App, choice: GameChoice, seed: int | None = None) -> None:
    two = app.shared(TwoPlayers)
    if not two.has_room:  # the lobby says so
        app.push_or_replace(LobbyScreen(app, choice))
        return
    choice = choice._replace(mode=choice.mode.for_two())
    two.pair.load()
    if choice.mode.rounds_to_win != two.pair.choice.mode.rounds_to_win:  # by a link
        two.pair.choose(choice)
    setup = two.seated(choice.setup(app.host.draw_seed() if seed is None else seed))
    origin: Origin = "player" if seed is None else "chosen_seed"
    games.show(app, Recording(setup, origin, int(app.host.unix_seconds())))


class LobbyScreen(Screen):
    name = "two_players"
    first_focus = "play"
    seating: Seating

    def __init__(self, app: App, choice: GameChoice | None) -> None:
        super().__init__(app)
        self._two = app.shared(TwoPlayers)
        self._pair, self.seating = self._two.pair, self._two.seating
        if app.screen.seating is None:  # these may be other people, with other pads
            self.seating.clear()
        self._pair.load()
        if choice:
            self._pair.choose(self._as_for_two(choice))
        self._has_fitted = False  # once the form has fitted the window it stays, so that no typing is lost
        if not self._two.has_room:
            self.first_focus = "back"

    def _as_for_two(self, choice: GameChoice) -> GameChoice:
        """A standard game from the menu leaves their own set-up of it as it is."""
        mode, theirs = choice.mode, self._pair.choice.mode
        if choice.players == 1 and mode.key == theirs.key and not mode.extras(choice.rules):
            return choice._replace(mode=mode.with_extras_of(theirs))
        return choice

    def watched(self) -> object:
        return self.seating.standing, self._two.lack_of_room()

    def capture(self, device: str, control: str) -> bool:
        """The press that joins does nothing else, though it may be an arrow."""
        seating = self.seating
        seat, action = seating.binding("keys", 0, control)
        joins = device == "keys" and action in ACTIONS and seating.devices.get(seat) != "keys"
        if joins and (seat not in seating.pads or 1 - seat not in seating.devices):
            seating.join(seat, "keys")
            return MENU_COMMANDS.get(control) != "confirm"
        return False

    def _choose_mode(self, key: str) -> None:
        self._pair.choose(self._pair.choice._replace(mode=modes_for_two()[key]()))

    def _choose_rules(self, rules: str) -> None:
        self._pair.choose(self._pair.choice._replace(wanted_rules=rules))

    def _choose_option(self, name: str, value: object) -> None:
        self._pair.choose(self._pair.choice.setting(name, value))

    def _set_handicap(self, seat: int, name: str, value: int) -> None:
        is_even = name == handicaps.WINS.name and value == self._pair.choice.mode.rounds_to_win
        self._pair.players[seat].set_handicap(name, None if is_even else value)

    def _play(self) -> None:
        start_match(self.app, self._pair.choice)

    def view(self) -> Node:
        two = self._two
        too_small = two.lack_of_room()
        self._has_fitted |= not too_small
        if not self._has_fitted:
            elsewhere = _("You can also take turns: finish any game, and choose “Challenge a friend”.")
            return self.page(_("Two players"), too_small, el("p.note", elsewhere))
        play = button("play", _("Play"), self._play, "primary", "play")
        return self.page(
            _("Two players"),
            el(".slot", too_small),
            el(".columns", *map(self._seat, SEATS)),
            el(".row", None if too_small else play, two.swap_button()),
            listing(*self._game_rows()),
            el("p.note", _("A name can have up to {most} characters, in any script.", most=NAME.LONGEST)),
            kind="wide.lobby",
        )

    def _game_rows(self) -> list[Child]:
        choice, mode = self._pair.choice, self._pair.choice.mode
        titles = {key: each.title_for_two or each.title for key, each in modes_for_two().items()}
        game = choices("game", _("Game"), titles, mode.key, self._choose_mode)
        rows: list[Child] = [setting(_("Game"), _FIGHT if mode.rivals else _RACE, game)]
        rows += option_rows(mode, mode.options_for_two(), self._choose_option)
        rules = rules_choices(choice.rules, self._choose_rules)
        rows.append(setting(_("Rules"), words.RULES_LINES[choice.rules], rules))
        rows += option_rows(mode, mode.extras_for_two(choice.rules), self._choose_option, "match-")
        if self.app.devices.has_touch:
            places = choices("seats", _("Seats"), _PLACES, self._pair.seats, self._pair.set_seats)
            rows.append(setting(_("Seats"), _("Face to face turns the second well round."), places))
        return rows

    def _seat(self, seat: int) -> Node:
        player, choice, nameless = self._pair.players[seat], self._pair.choice, words.person_name("", seat)
        label = _("{player}: a name of up to {most} characters", player=nameless, most=NAME.LONGEST)
        handicap = player.handicap._replace(wins=player.handicap.wins or choice.mode.rounds_to_win)
        steppers = [
            el(
                ".labelled",
                option.label,
                stepper(
                    f"{option.name}-{seat}",
                    _("{setting} for {name}", setting=option.label, name=player.owner),
                    option.choices,
                    getattr(handicap, option.name),
                    partial(self._set_handicap, seat, option.name),
                ),
            )
            for option in handicaps.options_for(has_garbage=bool(choice.mode.rivals))
        ]
        return el(
            "section.card.seat",
            el(".named", field(f"name-{seat}", label, player.name, player.rename, placeholder=nameless)),
            self._joining(seat),
            self._two.guide_for(seat, choice.setup().rule_set),
            el("div", *steppers),
            el(".row", *self._two.control_buttons(seat, choice.rules)),
            aria_label=nameless,
        )

    def _joining(self, seat: int) -> Node:
        two = self._two
        if device := two.device_of(seat):
            is_lost = seat in two.seating.lost_pads
            return el(
                "p.joining.bad" if is_lost else "p.joining.good",
                None if is_lost else icon("tick"),
                device,
                role="status",
            )
        if two.devices.is_by_touch:
            join = partial(two.seating.join, seat, "thumb")
            return el(
                ".joining", button(f"join-{seat}", _("Tap to join, or press a pad's button"), join, "", "tap")
            )
        return el("p.joining.note", _JOIN, role="status")
