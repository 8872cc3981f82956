"""`blockdrop serve --relay`: runs nostr-relay, with the page on the same port. It needs the extra [relay]."""

import logging
import socket
from collections.abc import Callable, Iterable
from typing import Any

import falcon.asgi
import uvicorn
from aionostr.event import Event
from nostr_relay.config import Config
from nostr_relay.rate_limiter import NullRateLimiter
from nostr_relay.storage.base import BaseStorage, BaseSubscription
from nostr_relay.web import NostrAPI

EVENT_KIND = 24116  # as in web/js/online/envelopes.js
MOST_MESSAGE_BYTES = 100_000  # A room's longest packet is about half of this, once encrypted.
MOST_WAITING = 200  # events for one device

# Given the Host header and the address at which a request came in.
PageFor = Callable[[str, str], bytes]


def serve(listener: socket.socket, paths: Iterable[str], page_for: PageFor) -> None:
    """Runs until Ctrl+C."""
    logging.disable()  # to keep the addresses on screen
    Config.valid_kinds = [EVENT_KIND]
    # `is_recent` is left out, as a device's clock may be wrong by any amount.
    checks = [f"nostr_relay.validators.{name}" for name in ("is_certain_kind", "is_signed")]
    storage = NoStorage({"validators": checks})
    # Its own `create_app` needs a signal that Windows lacks, and has pages for looking into the storage.
    app = falcon.asgi.App(middleware=[storage])
    for path in paths:
        app.add_route(path, PageAndRelay(storage, page_for))
    config = uvicorn.Config(
        app,
        log_config=None,
        ws_max_size=MOST_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])


class PageAndRelay(NostrAPI):  # type: ignore[misc]
    def __init__(self, storage: BaseStorage, page_for: PageFor) -> None:
        super().__init__(storage, NullRateLimiter())
        self._page_for = page_for

    async def on_get(self, request: falcon.asgi.Request, response: falcon.asgi.Response) -> None:
        response.content_type = falcon.MEDIA_HTML
        response.data = self._page_for(request.get_header("Host") or "", request.scope["server"][0])

    on_head = on_get


class LiveSubscription(BaseSubscription):  # type: ignore[misc]
    async def run_query(self) -> None:
        await self.queue.put((self.sub_id, None))  # the end of the stored events

    async def notify(self, event: Event) -> None:
        """A device that has stopped reading misses events, which a room mends, so they can't pile up."""
        if self.queue.qsize() < MOST_WAITING:
            await super().notify(event)


class NoStorage(BaseStorage):  # type: ignore[misc]
    """A room's events are only for those who are listening. nostr-relay's own storage would keep them."""

    subscription_class = LiveSubscription

    async def process_startup(self, *_: object) -> None:
        await self.setup()

    async def add_event(self, event_json: dict[str, Any], auth_token: object = None) -> tuple[Event, bool]:
        event = Event(**event_json)
        await self.validate_event(event, Config)
        await self.notify_all_connected(event)
        return event, True
