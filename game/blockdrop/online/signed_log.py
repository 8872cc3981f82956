"""A person's log as they have signed it, so that any member can pass it on and none can alter it.

A checkpoint's digest covers every input before it. The transport makes the signatures, and verifies them.
"""

from bisect import bisect_right
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from blockdrop.online.packets import DIGEST_LENGTH, MOST_INPUTS, UNSIGNED, Checkpoint
from blockdrop.online.state import Mark
from blockdrop.play.inputs import Input
from blockdrop.replay.logs import LogWriter

_SPAN = MOST_INPUTS // 2  # inputs, within which only the latest checkpoint is kept


class Stretch(NamedTuple):
    first: int  # the number of its first input
    inputs: Sequence[Input]
    checkpoint: Checkpoint  # at its end


class SignedLog:
    def __init__(self, inputs: Sequence[Input] = (), checkpoints: Sequence[Checkpoint] = ()) -> None:
        self.inputs, self.checkpoints = list(inputs), list(checkpoints)
        self._digests = ["0" * DIGEST_LENGTH]  # by the number of inputs
        self._digests += _chain(self._digests[0], inputs)
        self.is_disputed = False  # its player has signed two stories, or an illegal input
        self.misfit: Stretch | None = None  # of the other story

    @property
    def mark(self) -> Mark:
        return self.checkpoints[-1].mark if self.checkpoints else Mark()

    def write(self, log: Sequence[Input], through: int, *, signer: str, match: int, seat: int) -> None:
        """Brings this device's own log up to date. Its checkpoints are signed on their way out."""
        while True:
            inputs = log[len(self.inputs) : len(self.inputs) + _SPAN]
            self.inputs += inputs
            self._digests += _chain(self._digests[-1], inputs)
            is_whole = len(self.inputs) >= len(log)
            mark = Mark(len(self.inputs), through if is_whole else inputs[-1].time)
            self._keep(Checkpoint(signer, UNSIGNED, match, seat, mark, self._digests[-1]))
            if is_whole:
                return

    def take(self, stretch: Stretch) -> bool:
        """It must start within this copy. Returns whether it fits, and then adds what is new in it.

        One that doesn't is either not what its player signed, or a second story, which is a dispute.
        """
        first, inputs, checkpoint = stretch
        known = self.inputs[first : first + len(inputs)]
        is_a_sequel = list(inputs[: len(known)]) == known
        if not is_a_sequel and checkpoint.mark.inputs <= len(self.inputs):
            self.compare(checkpoint)
            return False
        hashed = len(known) if is_a_sequel else 0
        start = self._digests[first + hashed]
        digests = _chain(start, inputs[hashed:])
        if (digests[-1] if digests else start) != checkpoint.digest:
            return False
        new = inputs[len(known) :]
        if not is_a_sequel or (new and new[0].time < self.mark.through) or self._contradicts(checkpoint):
            self.is_disputed, self.misfit = True, stretch
            return False
        if checkpoint.mark > self.mark:
            self.inputs += new
            self._digests += digests
            self._keep(checkpoint)
        return True

    def compare(self, checkpoint: Checkpoint) -> None:
        """With one that another member holds, who may have been told another story."""
        if self._contradicts(checkpoint):
            self.is_disputed, self.misfit = True, Stretch(checkpoint.mark.inputs, [], checkpoint)

    def _contradicts(self, checkpoint: Checkpoint) -> bool:
        count, through = checkpoint.mark
        if count < len(self.inputs) and self.inputs[count].time < through:
            return True
        return count <= len(self.inputs) and self._digests[count] != checkpoint.digest

    def _keep(self, checkpoint: Checkpoint) -> None:
        kept = self.checkpoints
        if kept and checkpoint.mark.inputs - (kept[-2].mark.inputs if len(kept) > 1 else 0) <= _SPAN:
            kept.pop()
        if not kept or checkpoint.mark > kept[-1].mark:
            kept.append(checkpoint)

    def stretch_from(self, first: int) -> Stretch:
        """To the furthest checkpoint that one excerpt can reach."""
        after = bisect_right(self.checkpoints, first + MOST_INPUTS, key=lambda each: each.mark.inputs)
        checkpoint = self.checkpoints[after - 1]
        return Stretch(first, self.inputs[first : checkpoint.mark.inputs], checkpoint)

    def stretches(self) -> list[Stretch]:
        """All of it. One of them shows a member who was told another story where the two part."""
        ends = [each.mark.inputs for each in self.checkpoints]
        return [self.stretch_from(first) for first in [0, *ends][:-1]]


def _chain(digest: str, inputs: Sequence[Input]) -> list[str]:
    """The digest after each."""
    digests = []
    for given in inputs:
        digest = sha256((digest + LogWriter().write([given])).encode()).hexdigest()[:DIGEST_LENGTH]
        digests.append(digest)
    return digests
