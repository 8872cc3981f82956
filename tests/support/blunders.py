"""The bot's own games, with blunders planted in them. Its weights have no say in what counts as one."""

import random
from collections.abc import Collection

from blockdrop.base.jobs import Job
from blockdrop.bot.hands import play_out
from blockdrop.bot.mind import Turn
from blockdrop.bot.player import BotPlayer
from blockdrop.bot.position import Move
from blockdrop.bot.strengths import STRENGTHS
from blockdrop.core.board import Board
from blockdrop.core.pieces import WIDTH
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay


def holes(board: Board) -> int:
    """Empty cells under a block, counted the slow way."""
    columns = ("".join(row[x] for row in board.rows) for x in range(WIDTH))
    return sum(column.rstrip(".").count(".") for column in columns)


class Blunderer:
    """On the chosen pieces it picks, at random, a move that leaves more holes than there were or need be."""

    def __init__(self, strength: int, seed: int, piece_numbers: Collection[int]) -> None:
        self.planted: list[int] = []
        self._mind = STRENGTHS[strength].mind
        self._piece_numbers, self._chance = piece_numbers, random.Random(seed)

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        position, number = turn.position, turn.well.playfield.pieces + (2 if turn.after else 1)
        moves = yield from self._mind(turn)
        if number not in self._piece_numbers:
            return moves
        allowed = max(holes(position.board), holes(position.outcome(moves[0])[0]))
        bad = [move for move in moves if holes(position.outcome(move)[0]) > allowed]
        if not bad:
            return moves
        self.planted.append(number)
        return [self._chance.choice(bad)]


def game_with_blunders(
    setup: Setup, pieces: int, piece_numbers: Collection[int], strength: int = 5
) -> tuple[Replay, list[int]]:
    """And the numbers of the pieces that were blundered, from 1."""
    recording, mind = Recording(setup, origin="bot"), Blunderer(strength, setup.seed, piece_numbers)
    play_out(recording, [BotPlayer(0, strength, setup.seed, mind=mind)], max_pieces=pieces)
    return recording.replay(), [number for number in mind.planted if number <= recording.tally.pieces]
