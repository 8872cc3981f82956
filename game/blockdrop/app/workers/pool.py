"""The workers that are in use. None is made, nor is its code imported, until it is first needed."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from blockdrop.app.page.outbox import Outbox

if TYPE_CHECKING:
    from blockdrop.app.workers.channel import Channel
    from blockdrop.app.workers.helper import Helper

News = Literal["ready", "said", "failed"]


class Workers:
    def __init__(self, out: Outbox, stopwatch: Callable[[], float]) -> None:
        self._out, self._stopwatch = out, stopwatch
        self._channels: dict[str, Channel] = {}

    @cached_property
    def helper(self) -> "Helper":
        from blockdrop.app.workers.helper import Helper

        helper = Helper(self._out, self._stopwatch)
        self.add(helper.channel)
        return helper

    def add(self, channel: "Channel") -> None:
        self._channels[channel.name] = channel

    def hear(self, name: str, news: News, text: str) -> None:
        channel = self._channels[name]
        if news == "said":
            channel.hear(text)
        else:
            channel.turn(news)

    def tell_language(self) -> None:
        for channel in self._channels.values():
            channel.tell_language()

    def stop(self) -> None:
        for channel in self._channels.values():
            channel.stop()
