"""The short code that says who has finished a pack, and with how many stars.

It shows a slip in copying, a changed name and another pack. It is too short to hold the games, so it is no
proof against someone who reads this file.
"""

from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.base.options import Name
from blockdrop.replay.digits import Reader, number
from blockdrop.replay.envelope import RECEIPT, altered, from_base_64, to_base_64, unwrap, wrap
from blockdrop.stages.playing import MOST_STARS


class Receipt(NamedTuple):
    pack: int  # its checksum
    stages: int
    stars: int
    name: str


def code_of(receipt: Receipt) -> str:
    return wrap(RECEIPT, "".join(map(number, receipt[:3])) + to_base_64(receipt.name.encode()))


def reading(data: bytes | str) -> Job[Receipt]:
    reader = Reader((yield from unwrap(RECEIPT, data)))
    try:
        pack, stages, stars = reader.number(), reader.number(), reader.number()
        name = from_base_64(reader.digits[reader.at :]).decode()
    except (LookupError, ValueError):
        raise altered(RECEIPT) from None
    if not (0 < stages <= stars <= MOST_STARS * stages and Name.is_allowed(name)):
        raise altered(RECEIPT)
    return Receipt(pack, stages, stars, name)
