import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.cli import main
from blockdrop.fumen import Page, Piece
from blockdrop.modes.stage import Stage
from blockdrop.stages import receipts
from blockdrop.stages.journey import JOURNEY
from blockdrop.stages.packs import MOST_STAGES, Pack, code_of, file_of, key_of, reading_code
from blockdrop.stages.positions import pack_of
from tests.support.stages import A_GEM, CLASS_PACK, GAP, ONE_DROP, pack_in, played

FIXTURES = Path(__file__).parents[1] / "fixtures" / "stages-1"
TEXT = file_of(CLASS_PACK)
EVERYTHING = Pack('A "pack" \\ 漢', tuple([each.setting("id", "") for each in JOURNEY.stages]))


def test_it_comes_back_whole_from_a_file_and_from_a_link():
    assert pack_in(file_of(EVERYTHING)) == EVERYTHING
    assert finish(reading_code(f"Try https://example.org/#pack={code_of(EVERYTHING)}!")) == EVERYTHING


def test_what_version_1_wrote_still_opens():
    assert pack_in((FIXTURES / "pack.toml").read_text("utf-8")) == CLASS_PACK
    assert finish(reading_code((FIXTURES / "pack-link.txt").read_text())) == CLASS_PACK
    receipt = finish(receipts.reading((FIXTURES / "finished.txt").read_text()))
    assert receipt == (CLASS_PACK.checksum, 2, 6, "Zoë")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "  \n    "),
        TEXT.replace('"""', "“””").replace('= "', "= “").replace('"\n', "”\n"),
        TEXT.replace(" = ", "\xa0=\xa0"),
        TEXT.replace("XX", "xx"),
        TEXT.replace('"""\n' + f"{GAP}\n{GAP}\n" + '"""', json.dumps([GAP, GAP])),
        TEXT.replace("blockdrop_pack = 1\n", "# For Monday\n"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_pack(saved):
    assert saved != TEXT
    assert pack_in(saved) == CLASS_PACK


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'goal = "rescue"',
            'goal = "save"',
            "Stage 2 “Zoë <b>”: goal must be one of rows, grey-rows, rescue",
        ),
        ("count = 2", "cuont = 2", "Stage 1 “One drop”: There is no field “cuont”. These are: name, words"),
        ("count = 2", 'count = "2"', "Stage 1 “One drop”: count must be a whole number"),
        ("count = 2", "count 2", "(at line 6, column 7)"),
        ("XX*XXX..XX", "XX*XXX..X", "Stage 2 “Zoë <b>”: Row 1 of the board needs ten cells"),
        ("XX*XXX..XX", "XX*XXXXXXX", "Row 1 from the top is full."),
        ("XX*XXX..XX", "XXXXXX..XX", "This goal needs marks on the board"),
        (
            'queue = "O"\ndeal',
            'queue = "OQ"\ndeal',
            "Stage 1 “One drop”: Queue: At character 2: “Q” is not a piece",
        ),
        ('queue = "O"\ndeal', "deal", "There are no pieces"),
        ("count = 2", 'goal = "grey-rows"\ncount = 3', "fewer grey rows"),
        ("count = 2", 'goal = "combo"\nrules = "simple"', "The Simple rules don't count"),
        (
            "count = 2",
            'stars = "pieces"\ntwo_stars = 1\nthree_stars = 2',
            "the third star must be the harder",
        ),
        ("count = 2", 'id = "shore-drop"', "There is no field “id”"),
        ("right right", "right rigth", "solution must be one of left, right"),
        ("blockdrop_pack = 1", "blockdrop_pack = 2", "from a newer version"),
        ("[[stage]]", "[[stages]]", "There is no field “stages”"),
        (TEXT, 'name = "Empty"', "This pack has no stages"),
        (TEXT, "[[stage]]\n" * (MOST_STAGES + 1), "at most 500 stages"),
        (TEXT, "#" * 1_000_001, "the limit is 1 MB"),
        (TEXT, "a = " + "[" * 100_000, "can't be read"),
    ],
    ids=lambda each: each[:20],
)
def test_a_fault_is_named_with_its_place(old, new, message):
    assert old in TEXT
    with pytest.raises(PlayerError) as refusal:
        pack_in(TEXT.replace(old, new))
    assert message in str(refusal.value)


VALUES = st.sampled_from(
    [0, 1, 3, -1, 10**9, 0.5, True, "", "T", "*p2", "nothing", "instant", [], [1], [GAP]]
)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(list(Stage.options)), VALUES, max_size=3), st.data())
def test_any_fields_are_refused_or_can_be_played(fields, data):
    goal = data.draw(st.sampled_from(list(Stage.goal.choices)))
    lines = [f"{name} = {json.dumps(value)}" for name, value in ({"goal": goal} | fields).items()]
    try:
        (stage,) = pack_in("\n".join(["[[stage]]", *lines])).stages
    except PlayerError as error:
        assert str(error).startswith("Stage 1")
    else:
        assert played(stage, *["hold", "hard_drop", 500] * 60).contest.is_over


def test_mending_its_words_or_its_stars_keeps_a_stage_cleared_and_changing_its_game_does_not():
    assert key_of(ONE_DROP.setting("name", "Other").setting("stars", "score")) == key_of(ONE_DROP)
    assert key_of(ONE_DROP.setting("count", 1)) != key_of(ONE_DROP)


def test_each_page_of_a_fumen_is_a_stage():
    o_piece = Piece("O", ((4, 0), (4, 1), (5, 0), (5, 1)))
    pages = [
        Page([GAP], "Here", o_piece),
        Page([]),
        Page([GAP] * 2, "#Q=[](O)I"),
        Page([GAP] * 2, "#Q=[](O)II"),
    ]
    stages = finish(pack_of([*pages, Page([GAP] * 3, "Any way")])).stages
    assert [(each.name, each.goal, each.count, each.words) for each in stages] == [
        ("Page 1", "shape", 1, "Here"),
        ("Page 3", "perfect-clears", 1, ""),
        ("Page 4", "rows", 1, ""),
        ("Page 5", "rows", 3, "Any way"),
    ]
    assert [played(each, "hard_drop").contest.status for each in stages[:3]] == ["won"] * 3
    assert played(stages[0], "left", "hard_drop").contest.status == "lost"


def verify(capsys, *arguments):
    status = main(["verify", *map(str, arguments)])
    return status, "".join(capsys.readouterr())


def code_for(name, pack=CLASS_PACK):
    return receipts.code_of(receipts.Receipt(pack.checksum, 2, 5, name))


def test_verify_checks_the_code_of_a_finished_pack(capsys):
    code, pack = code_for("Ana"), FIXTURES / "pack.toml"
    assert len(code) <= 50
    status, said = verify(capsys, code, "--pack", pack)
    assert status == 0 and all(each in said for each in ("Ana", "Week 1", "5 of 6"))
    other = code_for("Ana", CLASS_PACK._replace(stages=(A_GEM, A_GEM)))
    assert verify(capsys, other, "--pack", pack) == (
        1,
        "blockdrop: the code of Ana is for another pack, or another version of it\n",
    )
    renamed = code[:-4] + code_for("Bob")[-4:]
    assert verify(capsys, renamed) == (
        1,
        "blockdrop: This has been altered or damaged. Get a fresh copy of it.\n",
    )


def test_verify_takes_a_whole_class_in_one_file(capsys, tmp_path):
    file = tmp_path / "class.txt"
    file.write_text(f"Ana sent {code_for('Ana')}.\n\nAnd:\n{code_for('李')}", "utf-16")
    assert [each["name"] for each in json.loads(verify(capsys, file, "--json")[1])["finished"]] == [
        "Ana",
        "李",
    ]


def test_verify_checks_a_pack_and_its_solutions(capsys, tmp_path):
    file = tmp_path / "week.toml"
    file.write_text(TEXT, "utf-8")
    assert "One drop: Clear 2 rows." in verify(capsys, file)[1]
    file.write_text(TEXT.replace("right right", "left"), "utf-8")
    assert verify(capsys, file) == (1, "blockdrop: Stage 2 “Zoë <b>”: its solution doesn't clear it\n")


def test_verify_gives_the_stars_of_a_stage_s_replay(capsys):
    assert json.loads(verify(capsys, FIXTURES / "stage.blockdrop", "--json")[1])["stars"] == 3
