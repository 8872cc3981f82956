"""`blockdrop tbp`: our bot, speaking the Tetris Bot Protocol on standard input and output."""

import json
import sys
from argparse import ArgumentParser, Namespace

from blockdrop.core.rules import RULE_SETS
from blockdrop.guests.outside.tbp_server import TbpServer
from blockdrop.play.seats import STRENGTHS, USUAL_STRENGTH

SUMMARY = "be a bot for another game, by the Tetris Bot Protocol"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--strength", type=int, choices=list(STRENGTHS), default=USUAL_STRENGTH, help="default: %(default)s")
    add("--rules", choices=list(RULE_SETS), default="guideline", help="default: %(default)s")


def run(args: Namespace) -> int:
    server = TbpServer(args.strength, RULE_SETS[args.rules])
    print(json.dumps(server.info()), flush=True)
    for line in filter(bytes.strip, sys.stdin.buffer):
        try:
            reply = server.hear(json.loads(line))
        except (ValueError, RecursionError) as error:  # the next message may be a good one
            reply = {"type": "error", "reason": str(error)}
        if server.has_quit:
            break
        if reply:
            print(json.dumps(reply), flush=True)
    return 0
