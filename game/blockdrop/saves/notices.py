"""What the player should be told about storage. Each thing comes up once in a visit."""

from blockdrop.replay.envelope import NewerVersionError
from blockdrop.saves.store import Refusal

SMALL_STORE_CAUSES: dict[Refusal, str] = {
    "blocked": "This browser is blocking storage",
    "full": "This browser's storage for small things is full",
}
DATABASE_CAUSES: dict[Refusal, str] = {
    "blocked": "This browser is blocking the game's database",
    "full": "This browser's storage is full",
}
_UNKEPT = "will last only until you close this tab. Nothing has been removed. Export a backup to keep them."


class Notices:
    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._said: set[str] = set()

    def take(self) -> list[str]:
        notices, self._waiting = self._waiting, []
        return notices

    def small_store_refused(self, refusal: Refusal) -> None:
        self._say(f"{SMALL_STORE_CAUSES[refusal]}, so new settings and unfinished games {_UNKEPT}")

    def database_refused(self, refusal: Refusal, *, has_reserve: bool) -> None:
        cause = DATABASE_CAUSES[refusal]
        if not has_reserve:
            self._say(f"{cause}, so new results and replays {_UNKEPT}")
        else:
            hidden = " Any games that are in it can't be shown." if refusal == "blocked" else ""
            self._say(
                f"{cause}.{hidden} New games are kept in a small reserve, and won't be once that fills up."
            )

    def backup_lacks_database(self) -> None:
        self._waiting.append(f"{DATABASE_CAUSES['blocked']}, so any games in it are not in this backup.")

    def set_aside(self, what: str, error: ValueError) -> None:
        is_newer = isinstance(error, NewerVersionError)
        cause = "is from a newer version of Block Drop" if is_newer else "is damaged"
        self._say(f"{what} {cause}. It has been set aside, not erased, and goes into your backups.")

    def _say(self, notice: str) -> None:
        if notice not in self._said:
            self._said.add(notice)
            self._waiting.append(notice)
