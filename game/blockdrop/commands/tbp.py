"""`blockdrop tbp`: our bot, speaking the Tetris Bot Protocol on standard input and output."""

import json
import sys
from argparse import ArgumentParser, Namespace

from blockdrop.core.rules import RULE_SETS
from blockdrop.guests.outside.tbp import Message, TbpServer
from blockdrop.play.seats import STRENGTHS, USUAL_STRENGTH


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--strength", type=int, choices=list(STRENGTHS), default=USUAL_STRENGTH, help="default: %(default)s")
    add("--rules", choices=list(RULE_SETS), default="guideline", help="default: %(default)s")


def run(args: Namespace) -> int:
    server = TbpServer(args.strength, RULE_SETS[args.rules])
    _say(server.info())
    for line in filter(bytes.strip, sys.stdin.buffer):
        try:
            reply = server.hear(json.loads(line))
        except (ValueError, RecursionError) as error:
            # The protocol's `error` is only for rules that can't be played. And a game would take any
            # line that it didn't ask for as the answer to its next question.
            server.stop()
            cause = error if type(error) is ValueError else "a message must be JSON, on one line"
            print(f"blockdrop: {cause}. There is no move until the next start.", file=sys.stderr, flush=True)
            continue
        if server.has_quit:
            break
        if reply:
            _say(reply)
    return 0


def _say(message: Message) -> None:
    print(json.dumps(message, separators=(",", ":")), flush=True)
