"""What the player should be told about storage. Each notice is shown once in a visit."""

from blockdrop.replay.envelope import NewerVersionError
from blockdrop.saves.store import Refusal
from blockdrop.text import Text, _, joined

SMALL_STORE_CAUSES: dict[Refusal, Text] = {
    "blocked": _("This browser is blocking storage."),
    "full": _("This browser's storage for small things is full."),
}
DATABASE_CAUSES: dict[Refusal, Text] = {
    "blocked": _("This browser is blocking the game's database."),
    "full": _("This browser's storage is full."),
    "stalled": _("The game's database is not answering. Close its other tabs, or restart the browser."),
}
_HIDDEN = _("What is in it can't be shown.")
_UNKEPT = _("Nothing has been removed. Export a backup to keep them.")


class Notices:
    def __init__(self) -> None:
        self._waiting: list[Text] = []
        self._said: set[Text] = set()

    def take(self) -> list[Text]:
        notices, self._waiting = self._waiting, []
        return notices

    def small_store_refused(self, refusal: Refusal) -> None:
        effect = _("Unfinished games will last only until you close this tab.")
        self._say(SMALL_STORE_CAUSES[refusal], effect, _UNKEPT)

    def changes_refused(self, refusal: Refusal) -> None:
        """Both stores have refused a change to a document."""
        effect = _("What you set or make will last only until you close this tab.")
        self._say(DATABASE_CAUSES[refusal], effect, _UNKEPT)

    def database_stalled(self) -> None:
        self._say(DATABASE_CAUSES["stalled"], _HIDDEN)

    def database_refused(self, refusal: Refusal, *, has_reserve: bool) -> None:
        cause = DATABASE_CAUSES[refusal]
        if has_reserve and refusal == "stalled":
            self.database_stalled()
        elif has_reserve:
            hidden = _HIDDEN if refusal != "full" else None
            self._say(
                cause, hidden, _("New games are kept in a small reserve, and won't be once that fills up.")
            )
        else:
            self._say(cause, _("New results and replays will last only until you close this tab."), _UNKEPT)

    def backup_lacks_database(self, refusal: Refusal) -> None:
        effect = _("What is in it is not in this backup.")
        self._waiting.append(joined(" ", [DATABASE_CAUSES[refusal], effect]))

    def set_aside(self, unreadable: Text, error: ValueError) -> None:
        """`unreadable` is a sentence that says what can't be read."""
        is_newer = isinstance(error, NewerVersionError)
        cause = _("It is from a newer version of Block Drop.") if is_newer else _("It is damaged.")
        self._say(unreadable, cause, _("It has been set aside, not erased, and goes into your backups."))

    def partly_damaged(self, name: str) -> None:
        self._say(_("Part of the saved “{name}” entry is damaged. The rest has been opened.", name=name))

    def _say(self, *sentences: Text | None) -> None:
        if (notice := joined(" ", sentences)) not in self._said:
            self._said.add(notice)
            self._waiting.append(notice)
