"""A TETR.IO replay as we have followed it: each round checked against the file."""

from collections.abc import Sequence
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage
from blockdrop.core.rules import RuleSet
from blockdrop.play.events import Event
from blockdrop.play.seats import Seat
from blockdrop.replay.replay import check_limits
from blockdrop.tetrio import file
from blockdrop.tetrio.file import SHAPE_ERRORS, Figures, File, Game, Player, cannot_follow
from blockdrop.tetrio.modes import setup_of
from blockdrop.tetrio.options import Options, check_mode, options_of
from blockdrop.tetrio.steps import Step
from blockdrop.tetrio.well import Well
from blockdrop.text import Text, _

_PARSING_SHARE = 0.2  # of the progress bar


class Side(NamedTuple):
    """One player's part in a round that was followed."""

    game: Game
    figures: Figures  # as we worked them out
    steps: Sequence[Step]
    times: Sequence[int]  # of each step, in the round
    letters: str  # the pieces that were dealt, and some more
    outcomes: Sequence[Event]  # of its locks

    @property
    def differences(self) -> dict[str, tuple[int, int | None]]:
        """By the name of each figure that disagrees: ours, and the file's if it has one."""
        recorded = self.game.recorded
        pairs = {name: (ours, recorded.get(name)) for name, ours in self.figures._asdict().items()}
        return {name: (ours, theirs) for name, (ours, theirs) in pairs.items() if ours != theirs}

    @property
    def ms(self) -> int:
        return max(self.times[-1], self.game.ms)


class Round(NamedTuple):
    number: int  # from 1
    games: Sequence[Game]  # in the file's order, as are the sides
    sides: Sequence[Side] = ()  # none, if it was refused
    options: Options | None = None
    refusal: Text | None = None

    @property
    def agrees(self) -> bool:
        return self.refusal is None and not any(side.differences for side in self.sides)

    @property
    def ms(self) -> int:
        return max([side.ms for side in self.sides])

    @property
    def letters(self) -> str:
        return max([side.letters for side in self.sides], key=len)

    def is_won_by(self, player: Player) -> bool:
        return [game.player.id for game in self.games if game.has_won] == [player.id]


class Match(NamedTuple):
    """A game alone is a match of one player and one round."""

    played_at: int  # Unix seconds; 0 if unknown
    players: Sequence[Player]
    rounds: Sequence[Round]

    @property
    def wins(self) -> list[int]:
        """As the file has them, so in every round, whether or not we could follow it."""
        return [sum([round.is_won_by(player) for round in self.rounds]) for player in self.players]

    @property
    def followed(self) -> list[Round]:
        """The rounds that can be played back as one match: those that agree, under the commonest rules."""
        agreed = [round for round in self.rounds if round.agrees]
        groups: list[list[Round]] = []
        for round in agreed:
            if same := next((each for each in groups if _rules_of(each[0]) == _rules_of(round)), None):
                same.append(round)
            else:
                groups.append([round])
        return max(groups, key=len, default=[])


def reading(text: str) -> Job[Match]:
    """Raises a PlayerError if no round can be followed."""
    parts = yield from stage(file.reading(text), 0, _PARSING_SHARE)
    return (yield from stage(_following(parts), _PARSING_SHARE, 1))


def _following(parts: File) -> Job[Match]:
    check_mode(parts.mode)
    games = [game for each in parts.rounds for game in each or ()]
    sizes = [sum([len(game.events) for game in each or ()]) for each in parts.rounds]
    check_limits(inputs=sum(sizes), time=sum([game.ms for game in games]))
    players = tuple({game.player.id: game.player for game in games}.values())
    if len(players) > 2:
        raise cannot_follow(f"players = {len(players)}")
    rounds, done, work = [], 0, 1 + sum(sizes)
    for number, (own, size) in enumerate(zip(parts.rounds, sizes, strict=True), 1):
        following = _following_round(Round(number, own or ()), parts.played_at, players)
        rounds.append((yield from stage(following, done / work, (done + size) / work)))
        done += size
    if all(round.refusal for round in rounds) and rounds[0].refusal:
        raise PlayerError(rounds[0].refusal)
    return Match(parts.played_at, players, rounds)


def _following_round(round: Round, played_at: int, players: Sequence[Player]) -> Job[Round]:
    games, is_match = round.games, len(players) > 1
    try:
        if (
            sorted([game.player.id for game in games]) != sorted([player.id for player in players])
            or not games
        ):
            raise ValueError("a player is missing, or there twice")
        first, *others = options = [options_of(game.options, played_at, is_match=is_match) for game in games]
        if any((each.seed, each.rules) != (first.seed, first.rules) for each in others):
            raise PlayerError(
                _("Block Drop can't follow a round whose players had different pieces or rules.")
            )
        sides = []
        for done, (game, own) in enumerate(zip(games, options, strict=True)):
            well = Well(game, own, setup_of(own, (Seat(),) * len(games)))
            yield from stage(well.playing(), done / len(games), (done + 1) / len(games))
            sides.append(
                Side(
                    game._replace(events=[]),
                    well.figures,
                    well.steps,
                    well.times,
                    well.letters,
                    well.outcomes,
                )
            )
    except PlayerError as error:
        return round._replace(refusal=error.text)
    except SHAPE_ERRORS:
        return round._replace(refusal=file.damaged_round())
    return Round(round.number, [side.game for side in sides], sides, first)


def _rules_of(round: Round) -> RuleSet | None:
    return round.options and round.options.rules
