"""`blockdrop verify`: play a replay again and print what really happens in it."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace

from blockdrop import tetrio
from blockdrop.base.checks import shortened
from blockdrop.base.jobs import finish
from blockdrop.commands import tetrio_report
from blockdrop.modes.stage import Stage
from blockdrop.replay import challenge_codec
from blockdrop.replay.codec import decoding
from blockdrop.replay.envelope import CHALLENGE, PACK, RECEIPT, REPLAY, opens_as
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary, statistics, summarise
from blockdrop.stages import is_a_packs_file
from blockdrop.tetrio.match import reading
from blockdrop.tetrio.replays import replay_of

_LONGEST_NAME = 200  # that an error quotes whole


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a replay, a challenge, a pack, a text with its link or code, or a TETR.IO replay; "
        "- is standard input. The code of a finished pack may be given as it is",
    )
    parser.add_argument("--pack", metavar="FILE", help="the pack that such a code must be for")
    parser.add_argument(
        "--json", action="store_true", help="print the final state and the statistics as JSON"
    )


def run(args: Namespace) -> int:
    is_a_code = opens_as(RECEIPT, args.file) and not os.path.exists(args.file)
    data = args.file.encode(errors="replace") if is_a_code else _contents(args.file)
    text = _text_of(data)
    if opens_as(RECEIPT, data):
        return _run_on_a_pack(text, args, are_codes=True)
    if args.pack:
        raise ValueError("--pack goes only with the code of a finished pack")
    if is_a_packs_file(text, args.file) or opens_as(PACK, text):
        return _run_on_a_pack(text, args, are_codes=False)
    if tetrio.kind_of(text, args.file) == "replay":
        return _run_on_tetrio(text, as_json=args.json)
    recording = finish(resume(_replay_in(data)))
    if args.json:
        print(json.dumps(_outcome(recording)))
    else:
        _print(_rows(summarise(recording)) + [("Stars", each) for each in _stars(recording).values()])
    return 0


def _text_of(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def _run_on_a_pack(text: str, args: Namespace, *, are_codes: bool) -> int:
    from blockdrop.commands.pack_report import of_pack, of_receipts, pack_in  # late, as it is slow to load

    if are_codes:
        report = of_receipts(text, pack_in(_text_of(_contents(args.pack))) if args.pack else None)
    else:
        report = of_pack(pack_in(text))
    print(json.dumps(report.fields)) if args.json else _print(report.rows)
    return 0


def _outcome(recording: Recording) -> dict[str, object]:
    outcome = {"state": recording.contest.state(), "statistics": statistics(summarise(recording))}
    return outcome | _stars(recording)


def _stars(recording: Recording) -> dict[str, object]:
    stage = recording.contest.setup.mode
    if not isinstance(stage, Stage):
        return {}
    from blockdrop.stages.playing import figures_of, stars_for

    return {"stars": stars_for(stage, figures_of(recording.contest))}


def _print(rows: list[tuple[str, object]]) -> None:
    for label, value in rows:
        print(f"{label:<19}{value}")


def _run_on_tetrio(text: str, *, as_json: bool) -> int:
    match = finish(reading(text))
    if not as_json:
        _print(tetrio_report.rows(match))
        return 0
    outcome: dict[str, object] = {"state": None, "statistics": None}
    if match.followed:
        replay = finish(replay_of(match.followed, match.players, match.played_at, is_own=False))
        outcome = _outcome(finish(resume(replay)))
    print(json.dumps(outcome | tetrio_report.fields(match)))
    return 0


def _replay_in(data: bytes) -> Replay:
    if not opens_as(CHALLENGE, data):
        return finish(decoding(data))
    playback = finish(challenge_codec.reading(data)).playback
    if playback is None:
        raise ValueError(
            "This challenge only claims its result: its game was too long for a link. Ask for the file."
        )
    return playback.replay


def _contents(name: str) -> bytes:
    enough = REPLAY.most_bytes + 1  # to be refused as too large
    if name == "-":
        return sys.stdin.buffer.read(enough)
    if len(name) > _LONGEST_NAME and not os.path.exists(name):  # the system's refusal would repeat all of it
        raise ValueError(f"{shortened(name)}: no such file. A link or a code goes in a file, or into -.")
    with open(name, "rb") as file:
        return file.read(enough)


def _room_rows(summary: Summary) -> list[tuple[str, object]]:
    setup = summary.setup
    if not setup.is_online:
        return []
    names = [
        seat.name or (f"bot of strength {seat.strength}" if seat.strength else "no name")
        for seat in setup.seats
    ]
    seats = [f"{number} {name}{' (left)' * (number in summary.left)}" for number, name in enumerate(names)]
    return [
        ("Room", ", ".join(seats)),
        ("Winner", "none" if summary.winner is None else seats[summary.winner]),
        ("Seen from", seats[setup.lead] + ", by a watcher" * setup.is_watched),
    ]


def _rows(summary: Summary) -> list[tuple[str, object]]:
    result: str = "unfinished" if summary.status == "playing" else summary.status
    if summary.kept_going:
        result += ", then kept going"
    if summary.wins:
        result += ", {}-{}".format(*summary.wins)
    if summary.place:
        result += f", place {summary.place} of {len(summary.setup.seats)}"
    minutes, ms = divmod(summary.time_ms, 60_000)
    setup, facts = summary.setup, summary.goal.facts(summary.outcome.progress)
    options = [f"{name}={value!r}" for name, value in setup.mode.changes.items()]
    return [
        ("Game", f"{setup.mode.undated().key} under {setup.rules}, seed {setup.seed}"),
        *[("Options", ", ".join(options))] * bool(options),
        *[("Script", f"{setup.script}, as the replay records it")] * bool(setup.script),
        *_room_rows(summary),
        ("Result", result),
        *[(name.capitalize(), value) for name, value in facts.items()],
        ("Time", f"{minutes}:{ms / 1000:06.3f}"),
        ("Score", summary.score),
        ("Lines", summary.lines),
        ("Pieces", summary.pieces),
        ("Pieces per second", f"{summary.pieces_per_second:.2f}"),
        ("Keys per piece", f"{summary.keys_per_piece:.2f}"),
        ("Attack per minute", f"{summary.attack_per_minute:.1f}"),
        ("Best combo", summary.best_combo),
        ("Extra presses", "not counted" if summary.extra_presses is None else summary.extra_presses),
        ("Clears", ", ".join(f"{count} {name}" for name, count in sorted(summary.clears.items())) or "none"),
    ]
