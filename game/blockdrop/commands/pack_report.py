"""What `blockdrop verify` says of a pack, and of the codes of those who have finished one."""

from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.replay.envelope import PACK, RECEIPT, opens_as
from blockdrop.stages import packs, receipts
from blockdrop.stages.lessons import LESSONS
from blockdrop.stages.playing import MOST_STARS, figures_of, solved, task_of
from blockdrop.text import joined


class Report(NamedTuple):
    rows: list[tuple[str, object]]
    fields: dict[str, object]


def pack_in(text: str) -> packs.Pack:
    """As a file, or as a link."""
    return finish(packs.reading_code(text) if opens_as(PACK, text) else packs.reading_file(text))


def of_pack(pack: packs.Pack) -> Report:
    for number, stage in enumerate(pack.stages, 1):
        if stage.solution and not figures_of(solved(stage).contest):
            raise packs.at_stage(number, stage.name, joined("", ["its solution doesn't clear it"]))
    tasks = [task_of(stage).english for stage in pack.stages]
    rows: list[tuple[str, object]] = [("Pack", _named(pack.checksum, pack))]
    for number, (stage, task) in enumerate(zip(pack.stages, tasks, strict=True), 1):
        rows.append((f"Stage {number}", f"{stage.name}: {task}".removeprefix(": ")))
    return Report(rows, {"pack": f"{pack.checksum:08x}", "name": pack.name, "stages": len(tasks)})


def of_receipts(text: str, pack: packs.Pack | None) -> Report:
    """A teacher may have gathered a whole class's in one file. With a `pack`, each must be for that."""
    codes = text.split(RECEIPT.opening)[1:]
    codes = [RECEIPT.opening + each for each in codes] or [text]  # it may be wrapped, or percent-encoded
    rows, listed = list[tuple[str, object]](), []
    for number, code in enumerate(codes, 1):
        place = f"code {number}: " * (len(codes) > 1)
        try:
            checksum, stages, stars, name = finish(receipts.reading(code))
        except PlayerError as error:
            raise ValueError(f"{place}{error}") from None
        if pack and (checksum, stages) != (pack.checksum, len(pack.stages)):
            raise ValueError(
                f"{place}the code of {name or 'no name'} is for another pack, or another version of it"
            )
        known = pack or (LESSONS if checksum == LESSONS.checksum else None)
        rows += [
            ("Finished by", name or "no name"),
            ("Pack", _named(checksum, known)),
            ("Stars", f"{stars} of {MOST_STARS * stages}"),
        ]
        listed.append({"name": name, "pack": f"{checksum:08x}", "stages": stages, "stars": stars})
    return Report(rows, {"finished": listed})


def _named(checksum: int, pack: packs.Pack | None) -> str:
    return (
        f"{pack.name} ({checksum:08x})".lstrip()
        if pack
        else f"{checksum:08x}: give --pack to check which that is"
    )
