"""The room's latest match on one device: its clock, who writes each log, and how much of each there is."""

from collections.abc import Sequence

from blockdrop.online.game import OnlineGame
from blockdrop.online.peers import Peer
from blockdrop.online.signed_log import SignedLog
from blockdrop.online.state import GRACE_MS, Entrant, Mark, Match, RoomState

LEAD_IN_MS = 2500  # from the host's word to the first piece

_CAUGHT_UP_MS = 2500
_A_WHILE_MS = 3000  # longer than a log takes to reach a member by a relay, and be acknowledged


class Following:
    def __init__(self, match: Match, me: str, starts_at: int, game: OnlineGame) -> None:
        """`starts_at` is on this device's clock."""
        self.match, self.me, self.starts_at, self.key = match, me, starts_at, match.key
        self._overdue_ms = self._unnoted_ms = 0
        self.is_settled = False
        self._begin(game)

    def _begin(self, game: OnlineGame) -> None:
        entrants, self.game = self.match.entrants, game
        self.authors: list[str | None] = [None] * len(entrants)  # None while its author is gone
        self.signed = {seat: SignedLog() for seat, each in enumerate(entrants) if each.player}
        self.marks_a_while_ago = self._marks_noted = [Mark()] * len(entrants)
        self._ended_here: set[int] = set()

    def is_of(self, match: Match) -> bool:
        return _as_begun(match) == _as_begun(self.match)

    @property
    def own_seat(self) -> int | None:
        """The seat that this device's player steers, if they still do."""
        seat = self.match.seat_of(self.me)
        return (
            seat if seat is not None and seat in self.game.contest.own and not self._has_left(seat) else None
        )

    @property
    def marks(self) -> list[Mark]:
        """As this device acknowledges them. A forfeit that a later host never heard of doesn't count."""
        marks = self.game.marks
        for seat, signed in self.signed.items():
            if not self._has_left(seat) and self.match.entrants[seat].player != self.me:
                marks[seat] = min(marks[seat], signed.mark)
        return marks

    @property
    def has_two_stories(self) -> bool:
        return any(signed.misfit for signed in self.signed.values())

    @property
    def written_here(self) -> list[int]:
        return [seat for seat, author in enumerate(self.authors) if author == self.me]

    @property
    def players(self) -> set[str]:
        """The members who have a well in the match, or will have in its next round."""
        contest, has_rounds = self.game.contest, self.game.contest.setup.mode.has_rounds
        return {
            entrant.player
            for entrant, each in zip(self.match.entrants, contest.contestants, strict=True)
            if entrant.player == entrant.author
            and not each.has_left
            and (has_rounds or each.well.status == "playing")
        }

    @property
    def is_caught_up(self) -> bool:
        """Whether one who came late has every log that is still growing, nearly up to the present."""
        game = self.game
        growing = [seat for seat, author in enumerate(self.authors) if author and game.is_awaited(seat)]
        return all(game.contest.time - game.through[seat] < _CAUGHT_UP_MS for seat in growing)

    def _has_left(self, seat: int) -> bool:
        return self.match.entrants[seat].left_at is not None

    def update(self, state: RoomState, match: Match, *, is_back: bool) -> None:
        """Takes in who has gone, and who carries on their logs. `is_back` if this device was gone itself."""
        before, self.match, present = self.match, match, {each.id for each in state.present}
        pairs = zip(before.entrants, match.entrants, self.game.marks, strict=True)
        has_too_much = any(old != new and mark > _settled_at(old, new) for old, new, mark in pairs)
        has_own_log = any(each.player == each.author == self.me for each in match.entrants)
        if (is_back or has_too_much) and not (self.is_settled or has_own_log):
            # The room has settled where logs end without this device, which now fetches them anew.
            self._begin(OnlineGame(self.game.contest.setup, self.game.played_at))
        game = self.game
        for seat, entrant in enumerate(match.entrants):
            game.inherited[seat] = entrant.inherited.inputs
            author = entrant.author if {entrant.author, self.me} <= present else None
            if author == self.me and self._has_left(seat) and match.is_over and not game.contest.is_over:
                author = None  # it would have to make up the ending
            if author == self.authors[seat]:
                continue
            self.authors[seat], self._overdue_ms = author, 0
            if seat in self._ended_here:
                continue
            game.forget(seat)
            if author == self.me:
                game.write_for(seat, has_left=self._has_left(seat))
            elif seat in game.contest.own:
                game.stop_writing_for(seat)

    def end_here(self, seat: int) -> None:
        """Its player told this device another story than the room has, and left. It writes their forfeit."""
        self._ended_here.add(seat)
        self.game.astray.add(seat)
        self.game.write_for(seat, has_left=True)

    def settle(self, others: Sequence[Peer]) -> None:
        """A match that is over here can't turn out otherwise once another has this device's logs."""
        self.is_settled |= self.game.contest.is_over and (
            not others or any(peer.match == self.key and self.is_delivered_to([peer]) for peer in others)
        )

    def is_whole_at(self, audience: Sequence[Peer]) -> bool:
        """Whether each of them who follows the match has all of every log."""
        return not any(self.lacking(seat, audience) for seat in range(len(self.authors)))

    def judge_the_logs(self) -> list[str]:
        """Deals with the illegal inputs since the last call, and returns the authors who are to blame.

        An heir isn't blamed, as the one who left may have told it another story than they told this device.
        """
        seats, self.game.illegal, offenders = self.game.illegal, set(), []
        for seat, entrant in enumerate(self.match.entrants):
            if entrant.left_at is not None:
                if seat in seats:
                    self.end_here(seat)
            elif signed := self.signed.get(seat):
                signed.is_disputed |= seat in seats
                if signed.is_disputed:
                    offenders.append(entrant.player)
            elif seat in seats and entrant.inherited != Mark():
                self.game.astray.add(seat)
            elif seat in seats:
                offenders.append(entrant.author)
        return offenders

    @property
    def has_lost_an_author(self) -> bool:
        return None in self.authors

    def pass_time(self, ms: int) -> None:
        self._overdue_ms += ms if self.match.is_over and not self.game.contest.is_over else 0
        self._unnoted_ms += ms
        if self._unnoted_ms >= _A_WHILE_MS:
            self.marks_a_while_ago, self._unnoted_ms = self._marks_noted, 0
            self._marks_noted = [self._whole(seat) for seat in range(len(self.authors))]

    @property
    def is_past_hope(self) -> bool:
        """If the match has ended for the host but not here, those who have the rest of it may have gone."""
        return self._overdue_ms > 2 * GRACE_MS  # one to give up on its author, and one for the heir

    def is_held_up_by(self, member: str) -> bool:
        game = self.game
        seats = [seat for seat, author in enumerate(self.authors) if author == member]
        return not game.contest.is_over and any(map(game.is_held_up_by, seats))

    def is_delivered_to(self, audience: Sequence[Peer]) -> bool:
        return not any(self.lacking(seat, audience) for seat in self.written_here)

    def lacking(self, seat: int, audience: Sequence[Peer]) -> list[Mark]:
        """How much of the log each has, of those who don't have all that matters of it."""
        whole, marks = self._whole(seat), [peer.mark_of(self.key, seat) for peer in audience]
        return [mark for mark in marks if mark is not None and mark < whole]

    def _whole(self, seat: int) -> Mark:
        return Mark(len(self.game.logs[seat]), self.game.contest.contestants[seat].time)


def _settled_at(old: Entrant, new: Entrant) -> Mark:
    """Where a log that has changed hands ends, as far as a device that only knew `old` can have it."""
    return new.left_at if old.left_at is None and new.left_at is not None else new.inherited


def _as_begun(match: Match) -> Match:
    entrants = [each._replace(author="", inherited=Mark(), left_at=None) for each in match.entrants]
    return match._replace(entrants=tuple(entrants), is_over=False)
