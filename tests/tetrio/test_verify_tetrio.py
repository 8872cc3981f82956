"""`blockdrop verify` on a TETR.IO replay."""

import gzip
import json

import pytest

from blockdrop.cli import main
from tests.support.tetrio_files import FIGURES, match_of, rounds_of

ROUNDS = rounds_of(3)
FOUND = [
    [{name: both[seat].figures[name] for name in FIGURES} for seat in (winner, 1 - winner)]
    for *both, winner in ROUNDS
]


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(data, *flags, encoding="utf-8"):
        (tmp_path / "match.ttrm").write_text(data if isinstance(data, str) else json.dumps(data), encoding)
        return main(["verify", str(tmp_path / "match.ttrm"), *flags]), "".join(capsys.readouterr())

    return verify


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_rounds_are_by_player_in_the_file_s_order(verify, encoding):
    status, out = verify(match_of(*ROUNDS), "--json", encoding=encoding)
    found = json.loads(out)
    assert (status, found["rounds"], found["disagreements"], found["refusals"]) == (0, FOUND, [], [])
    assert found["players"] == [["ada", "bo"], ["bo", "ada"], ["ada", "bo"]]
    assert (found["state"]["wins"], found["statistics"]["pieces"]) == ([2, 1], 90)


def test_what_disagrees_or_is_refused_is_said(verify):
    data = match_of(*ROUNDS)
    data["replay"]["rounds"][0][1]["replay"]["results"]["stats"]["piecesplaced"] = 0
    data["replay"]["rounds"][2][0]["replay"]["options"]["kickset"] = "ARS"
    found = json.loads(verify(data, "--json")[1])
    assert found["rounds"] == [*FOUND[:2], None]
    assert found["disagreements"] == [{"round": 1, "player": "bo", "figure": "pieces", "ours": 30, "file": 0}]
    assert [(each["round"], "kickset = ARS" in each["reason"]) for each in found["refusals"]] == [(3, True)]
    out = verify(data)[1]
    assert all(
        part in out for part in ("bo: 30 pieces (the file: 0)", "kickset = ARS", "1 of 3 rounds agree")
    )


def test_a_gzipped_file_is_called_so(tmp_path, capsys):
    (tmp_path / "match.ttrm.gz").write_bytes(gzip.compress(json.dumps(match_of(*ROUNDS)).encode()))
    assert main(["verify", str(tmp_path / "match.ttrm.gz")]) != 0
    assert "compressed" in capsys.readouterr().err


def test_a_file_that_cannot_be_read_is_an_error(verify):
    status, out = verify(json.dumps(match_of(*ROUNDS))[:-50])
    assert status != 0 and "damaged or cut short" in out
