"""The room's latest match on one device: its clock, whose word counts for each log, and what to send."""

from collections.abc import Sequence

from blockdrop.online.game import OnlineGame
from blockdrop.online.packets import MOST_INPUTS, Excerpt, Offence
from blockdrop.online.peers import Peer
from blockdrop.online.state import GRACE_MS, Mark, Match, RoomState

LEAD_IN_MS = 2500  # from the host's word to the first piece

# Inputs. A member who lacks more is sent them apart, so that the usual packet stays small.
_MOST_REPEATED = 60
_FEWEST_TO_CATCH_UP = 100
_CAUGHT_UP_MS = 2500


class Following:
    def __init__(self, match: Match, me: str, starts_at: int, game: OnlineGame) -> None:
        """`starts_at` is on this device's clock."""
        self.match, self._me, self.starts_at, self.game = match, me, starts_at, game
        self._authors: list[str | None] = [None] * len(match.entrants)  # None while its author is gone
        self.key, self._turns, self._overdue_ms = match.key, 0, 0
        self.is_settled = False

    def is_of(self, match: Match) -> bool:
        return _as_begun(match) == _as_begun(self.match)

    @property
    def own_seat(self) -> int | None:
        """The seat that this device's player steers, if they still do."""
        seat = self.match.seat_of(self._me)
        return (
            seat if seat is not None and seat in self.game.contest.own and not self._has_left(seat) else None
        )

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
        growing = [seat for seat, author in enumerate(self._authors) if author and game.is_awaited(seat)]
        return all(game.contest.time - game.through[seat] < _CAUGHT_UP_MS for seat in growing)

    def _has_left(self, seat: int) -> bool:
        entrant = self.match.entrants[seat]
        return bool(entrant.player) and (entrant.author != entrant.player or entrant.inherited != Mark())

    def update(self, state: RoomState, match: Match, *, is_back: bool) -> None:
        """Takes in who has gone, and who carries on their logs. `is_back` if this device was gone itself."""
        before, self.match, present = self.match, match, {each.id for each in state.present}
        pairs = zip(before.entrants, match.entrants, self.game.marks, strict=True)
        has_too_much = any(old != new and mark > new.inherited for old, new, mark in pairs)
        has_own_log = any(each.player == each.author == self._me for each in match.entrants)
        if (is_back or has_too_much) and not (self.is_settled or has_own_log):
            self._start_afresh()
        game = self.game
        for seat, entrant in enumerate(match.entrants):
            game.inherited[seat] = entrant.inherited.inputs
            author = entrant.author if {entrant.author, self._me} <= present else None
            if author == self._me and self._has_left(seat) and match.is_over and not game.contest.is_over:
                author = None  # it would have to make up the ending
            if author == self._authors[seat]:
                continue
            self._authors[seat], self._overdue_ms = author, 0
            game.forget(seat)
            if author == self._me:
                game.write_for(seat, has_left=self._has_left(seat))
            elif seat in game.contest.own:
                game.stop_writing_for(seat)

    def _start_afresh(self) -> None:
        """The room has settled where logs end without this device, which now fetches them anew."""
        self.game = OnlineGame(self.game.contest.setup, self.game.played_at)
        self._authors = [None] * len(self._authors)

    def settle(self, others: Sequence[Peer]) -> None:
        """A match that is over here can't turn out otherwise once another has this device's logs."""
        self.is_settled |= self.game.contest.is_over and (
            not others or any(peer.match == self.key and self.is_delivered_to([peer]) for peer in others)
        )

    def is_whole_at(self, audience: Sequence[Peer]) -> bool:
        """Whether each of them who follows the match has all of every log."""
        return not any(self._lacking(seat, audience) for seat in range(len(self._authors)))

    def hear(self, sender: str, excerpts: Sequence[Excerpt], *, is_direct: bool) -> None:
        """Only a log's author is believed. Another may just have heard sooner that it is now theirs."""
        seats = [excerpt.seat for excerpt in excerpts]
        for excerpt in excerpts:
            if excerpt.seat >= len(self._authors) or seats.count(excerpt.seat) > 2:
                raise Offence("excerpts that no match has")
            if self._authors[excerpt.seat] == sender:
                self.game.offer(excerpt, is_spread=not is_direct)

    def take_offenders(self) -> list[str]:
        """The authors who have offered an illegal input since the last call.

        An heir isn't blamed, as the one who left may have told it another story than they told this device.
        """
        seats, self.game.illegal, entrants = self.game.illegal, set(), self.match.entrants
        self.game.astray |= {seat for seat in seats if entrants[seat].inherited != Mark()}
        return [
            entrants[seat].author
            for seat in seats
            if self._authors[seat] and entrants[seat].inherited == Mark()
        ]

    @property
    def has_lost_an_author(self) -> bool:
        return None in self._authors

    def gives_up_after(self, ms: int) -> bool:
        """If the match has ended for the host but not here, those who have the rest of it may have gone."""
        self._overdue_ms += ms if self.match.is_over and not self.game.contest.is_over else 0
        return self._overdue_ms > 2 * GRACE_MS  # one to give up on its author, and one for the heir

    def is_held_up_by(self, member: str) -> bool:
        game = self.game
        seats = [seat for seat, author in enumerate(self._authors) if author == member]
        return not game.contest.is_over and any(map(game.is_held_up_by, seats))

    def is_delivered_to(self, audience: Sequence[Peer]) -> bool:
        return not any(self._lacking(seat, audience) for seat in self.game.contest.own)

    def _lacking(self, seat: int, audience: Sequence[Peer]) -> list[int]:
        """How many inputs of the log each has, of those who don't have it all."""
        whole = Mark(len(self.game.logs[seat]), self.game.contest.contestants[seat].time)
        marks = [peer.mark_of(self.key, seat) for peer in audience]
        return [min(mark.inputs, whole.inputs) for mark in marks if mark is not None and mark < whole]

    def excerpts_for(self, audience: Sequence[Peer], *, may_catch_up: bool) -> list[Excerpt]:
        """All that they have not yet said they have, so the next packet mends a lost one."""
        game, own, excerpts = self.game, self.game.contest.own, []
        self._turns += may_catch_up
        for seat in own:
            counts, length = self._lacking(seat, audience), len(game.logs[seat])
            if counts or not game.contest.contestants[seat].is_at_rest:
                near = [count for count in counts if count >= length - _MOST_REPEATED]
                excerpts.append(game.excerpt(seat, min(near, default=length)))
            far = [count for count in counts if count < length - _MOST_REPEATED]
            if far and may_catch_up:  # they take turns, so one who is stuck holds up no other
                most = max(_FEWEST_TO_CATCH_UP, MOST_INPUTS // len(own))
                excerpts.append(game.excerpt(seat, far[self._turns % len(far)], most))
        return excerpts


def _as_begun(match: Match) -> Match:
    entrants = [each._replace(author="", inherited=Mark()) for each in match.entrants]
    return match._replace(entrants=tuple(entrants), is_over=False)
