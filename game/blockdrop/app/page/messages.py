"""Every message that Python sends the page, declared once.

mypy checks the senders against this, and tsc checks the receivers against web/js/messages.d.ts, which
`tools/message_types.py` writes from it. A message travels as the JSON list `[name, *arguments]`.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from blockdrop.play.mode import Place
from blockdrop.text import Text

Tree: TypeAlias = Any  # a text, or [tag, attributes, *children]; see ui/nodes.py
Cells: TypeAlias = Sequence[tuple[int, int]]
Layout: TypeAlias = Literal["page", "game", "tool", "form"]  # see web/css/layout.css
Direction: TypeAlias = Literal["left", "right", "up", "down"]
Mood: TypeAlias = Literal["calm", "danger", "won", "lost"]
Mark: TypeAlias = tuple[str, Cells]  # a style of web/js/draw/well.js, or a planned piece's letter or number
# Of a view. A medium one is a lone opponent's, with their hold and next pieces; a small one is one of many.
Size: TypeAlias = Literal["large", "medium", "small"]
Part: TypeAlias = Literal["plate", "stats", "goal", "control", "well-note", "caption", "charge"]  # of a view
Slot: TypeAlias = Literal["thumbs", "own-thumbs", "stage-buttons", "guide"]
Presence: TypeAlias = Literal["moving", "still", "faint"]  # of the scenery
Tune: TypeAlias = Literal["tide", "canopy", "caravan", "summit", "neon", "still"]
Sound: TypeAlias = Literal[
    "attack", "back_to_back", "best", "charge", "clear", "combo", "countdown", "danger", "fault", "flood",
    "garbage", "go", "hard_drop", "hold", "knock_out", "level_up", "lock", "long_combo", "lose", "medal",
    "move", "out", "perfect_clear", "quad", "rotate", "soft_drop", "solved", "spin", "spin_turn", "surge",
    "win",
]  # fmt: skip


class Description(TypedDict):
    serial: int  # changes when this is another screen, not the same one redrawn
    layout: Layout
    focus: str  # the id of the control to start on; none while a piece is being steered
    returns: bool  # whether the player was on that control before, so that it is scrolled into view
    nodes: Sequence[Tree]


class Volumes(TypedDict):
    effects: float
    music: float
    muted: bool


class Blocks(TypedDict):
    """What a `<board-picture>` shows."""

    floor_up: Sequence[str]
    pieces: Sequence[str]  # as in `Messages.stack`
    cell: int  # in CSS pixels, before the style sheet fits it to its room
    style: str | None  # if not the player's


class Poster(TypedDict):
    """What a `<result-poster>` shows."""

    place: Place
    board: Blocks
    game: Text | str
    title: Text | str
    headline: Text | str
    standing: Text | str
    medal: str  # the name of its colour, if there is one
    medal_name: Text | str
    facts: Sequence[tuple[Text, str]]
    footer: Text | str


class Messages(Protocol):
    # Screens

    def screen(self, description: Description, /) -> None: ...
    def slot(self, slot: Slot, nodes: Sequence[Tree], /) -> None:
        """Each large view has "own-thumbs" and "stage-buttons", and they all get these nodes."""

    def look(self, settings: Mapping[str, str | bool], /) -> None: ...
    def language(self, chosen: str, /) -> None:
        """A tag, or else it is up to the browser. If that is a change, the page answers with its catalog."""

    def toast(self, text: Text, /) -> None: ...
    def announce(self, text: Text, /) -> None: ...

    # Input

    def used(self) -> None:
        """The event was the game's, so the browser should do nothing more with it."""

    def releases_wait(self, may_wait: bool, /) -> None:
        """Whether a key's release would show nothing, so that the page may send it with its next event."""

    def navigate(self, command: Direction | Literal["confirm"], /) -> None: ...
    def pressed(self, holds: Sequence[tuple[int, str]], /) -> None:
        """Each is a player and the action of a button."""

    def catch_back(self, is_wanted: bool, /) -> None: ...

    # The stage. `view` is an index into the latest `views`.

    def views(self, views: Sequence[tuple[Size, bool]], /) -> None:
        """Each one's size, and whether it is upside down. The first stays as it was; the rest start blank."""

    def part(self, view: int, part: Part, nodes: Sequence[Tree], /) -> None: ...
    def figures(self, view: int, values: Sequence[str], /) -> None:
        """The text of each `dd` in the "stats" part, which is sent only when its labels change."""

    def clock_ahead(self, view: int, in_ms: int, every_ms: int, texts: Sequence[str], /) -> None:
        """The last figure is a clock, which is to show these in turn. Any `figures` withdraws them."""

    def stack(self, view: int, floor_up: Sequence[str], pieces: Sequence[str], /) -> None:
        """`pieces` is empty, or else has the same shape: neighbours that differ in it are not joined."""

    def live(
        self, view: int, piece: tuple[str, Cells, Cells, float] | None, marks: Sequence[Mark], /
    ) -> None:
        """A piece is its letter, its cells, its ghost's, and how far it has dimmed."""

    def rim(self, view: int, mood: Mood, rows_waiting: int, rows_ready: int, /) -> None: ...
    def previews(
        self,
        view: int,
        which: Literal["hold", "next"],
        pieces: Sequence[tuple[str, Cells]],
        slots: int,
        dimmed: bool,
        bag_end: int | None,
        /,
    ) -> None:
        """A bag ends after so many of the pieces."""

    def callout(self, view: int, nodes: Sequence[Tree], cheer_size: int, /) -> None: ...
    def impact(self, view: int, letter: str, cells: Cells, rows_dropped: int, flashes: bool, /) -> None: ...
    def crumble(self, view: int, rows: Sequence[tuple[int, str]], start_size: float, /) -> None: ...
    def sweep(self, view: int, rows: Sequence[int], /) -> None: ...
    def cheer(self, view: int, size: int, row: int, flashes: bool, /) -> None:
        """The sizes are from 1 to 5."""

    def surge(self, view: int, row: int, rows_sent: int, /) -> None:
        """A charge leaves the well. `row` is the top of the stack, so that it hides none of that."""

    def attack(self, sender: int, target: int, /) -> None:
        """Something flies from the one view to the other."""

    def scenery(self, place: Place, presence: Presence, ahead: Sequence[Place], tension: int, /) -> None:
        """Places that lie `ahead` are named while there is time to paint them."""

    # The frame loop

    def frames(self, are_wanted: bool, /) -> None: ...
    def working(self, is_wanted: bool, /) -> None: ...
    def rest(self, until: int, needs_frame: bool, /) -> None:
        """No "frame" is wanted before this timestamp. Unless it `needs_frame`, a timer may send it."""

    # Other Pythons, and the Workshop

    def start_worker(self, name: str, patience_ms: int, most_megabytes: int, /) -> None:
        """It has failed if it is busy and silent for `patience_ms`. Either limit is lifted by 0."""

    def to_worker(self, name: str, text: str, /) -> None: ...
    def stop_worker(self, name: str, /) -> None: ...
    def load_editor(self) -> None: ...
    def open_bot(self, bot_id: str, /) -> None:
        """The tab keeps it, and gives it back as `Host.open_bot` after a reload."""

    # Rooms. The page answers with the event "room"; `News` in web/js/online/main.js lists what that can tell.

    def room_open(
        self, code: str, relays: Sequence[str], ice_servers: Sequence[Mapping[str, str]], secret: str, /
    ) -> None:
        """It closes any earlier room. `secret` is the member's key from before a reload, or empty."""

    def room_publish(self, text: str, via: Sequence[str] = (), /) -> None:
        """To every relay that is up, and to each peer in `via`, who passes it on to its other links."""

    def room_send(self, peers: Sequence[str], text: str, /) -> None:
        """Over the data channel of each peer that has one open."""

    def room_dial(self, peer: str, call: int, /) -> None:
        """A new call, dialled or answered, replaces that peer's earlier connection."""

    def room_answer(self, peer: str, call: int, offer: str, /) -> None: ...
    def room_accept(self, peer: str, call: int, answer: str, /) -> None: ...
    def room_hang_up(self, peer: str, /) -> None: ...
    def room_pace(self, gather_ms: int, /) -> None:
        """News is to come at most so often. In a room that has just been opened, it comes at once."""

    def room_keep(self, text: str, /) -> None:
        """The tab keeps it, and gives it back as `Host.kept_room` after a reload."""

    def room_close(self) -> None:
        """What is on its way out still goes."""

    # Sound and the device

    def sound(self, name: Sound, amount: int = 0, /) -> None:
        """`amount` is the rows of a clear or a spin, or the count of a combo or of a charge."""

    def music(self, tune: Tune | None, pace: int, tension: int, /) -> None:
        """Each step of `pace` or of `tension` quickens it."""

    def volumes(self, volumes: Volumes, /) -> None: ...
    def vibrate(self, ms: int, /) -> None: ...
    def awake(self, is_wanted: bool, /) -> None: ...

    # Storage, files and links

    def database(self, number: int, operation: str, argument: Any, /) -> None: ...
    def persist(self, asks: bool, /) -> None: ...
    def copy(self, text: str, /) -> None: ...
    def share(self, text: Text, /) -> None: ...
    def save_file(self, name: str, text: str, /) -> None: ...
    def save_picture(self, name: str, /) -> None:
        """Of the poster that is on show."""

    def share_picture(self, name: str, /) -> None: ...
    def copy_picture(self) -> None: ...
    def file_part(self, index: int, text: str, /) -> None: ...
    def save_parts(self, name: str, /) -> None: ...
    def pick_file(self) -> None: ...
    def read_large_file(self) -> None: ...
    def download_game(self) -> None: ...
    def fetch_notices(self) -> None: ...
    def show_link(self, fragment: str, /) -> None:
        """Puts it in the address, with or without its "#". That is no step for Back, and no "link" event."""

    def forget_link(self) -> None: ...
