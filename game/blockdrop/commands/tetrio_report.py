"""What `blockdrop verify` says of a TETR.IO replay: each round's figures, and any that the file disputes."""

from blockdrop.tetrio.match import Match, Round, Side


def fields(match: Match) -> dict[str, object]:
    """Ready for JSON. docs/api.md lists the keys."""
    rounds = match.rounds
    return {
        "rounds": [[side.figures._asdict() for side in each.sides] or None for each in rounds],
        "players": [[game.player.name for game in each.games] for each in rounds],
        "disagreements": [
            {
                "round": each.number,
                "player": side.game.player.name,
                "figure": name,
                "ours": ours,
                "file": theirs,
            }
            for each in rounds
            for side in each.sides
            for name, (ours, theirs) in side.differences.items()
        ],
        "refusals": [
            {"round": each.number, "reason": each.refusal.english} for each in rounds if each.refusal
        ],
    }


def rows(match: Match) -> list[tuple[str, object]]:
    names = " against ".join([player.name for player in match.players])
    score = ", {}-{}".format(*match.wins) if len(match.players) == 2 else ""
    agreed = sum([each.agrees for each in match.rounds])
    return [
        ("TETR.IO replay", names + score),
        *[row for each in match.rounds for row in _rows_of(each)],
        ("Self-check", f"{agreed} of {len(match.rounds)} rounds agree with the file"),
    ]


def _rows_of(round: Round) -> list[tuple[str, object]]:
    lines = [round.refusal.english] if round.refusal else map(_line_of, round.sides)
    return [("" if done else f"Round {round.number}", line) for done, line in enumerate(lines)]


def _line_of(side: Side) -> str:
    figures = []
    for name, value in side.figures._asdict().items():
        dispute = f" (the file: {side.game.recorded.get(name, 'none')})" * (name in side.differences)
        figures.append(f"{value} {name.replace('_', ' ')}{dispute}")
    return f"{side.game.player.name}: {', '.join(figures)}"
