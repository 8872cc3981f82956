"""`blockdrop serve --relay`."""

import asyncio
import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosedError

pytest.importorskip("nostr_relay")

from blockdrop.cli import main
from blockdrop.commands import relay, serve
from tests.support.nostr import Device
from tests.support.servers import LOOPBACK, Classroom

YEAR_S = 365 * 86_400
PAGE = b'<head>\n<meta charset="utf-8">\n</head>'


@pytest.fixture(scope="module")
def classroom(site):
    with Classroom(site) as classroom:
        yield classroom


def fetch(server, path="/", method="GET", **headers):
    connection = HTTPConnection(LOOPBACK, server.port)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        answer = response.status, response.read()
    connection.close()
    return answer


def relay_in(page):
    (url,) = re.findall(rb'<meta name="blockdrop-relay" content="(.*)">\n', page)
    return url.decode()


def test_the_page_gains_one_line_and_nothing_else_is_served(classroom, site):
    _, page = fetch(classroom)
    assert relay_in(page) == classroom.url
    assert re.sub(rb'<meta name="blockdrop-relay".*\n', b"", page) == (site / "index.html").read_bytes()
    assert fetch(classroom, "/index.html?from=chat") == (200, page)
    assert fetch(classroom, method="HEAD") == (200, b"")
    assert {fetch(classroom, path)[0] for path in ("/log", "/stats/", "/service-worker.js")} == {404}


def test_the_relay_is_named_as_the_device_named_the_page(classroom):
    assert relay_in(fetch(classroom, Host="teacher.local:9000")[1]) == "ws://teacher.local:9000"


@pytest.mark.parametrize(
    "host", ["", 'a"><script>', "a b", "a/b", "me@a", "a:x", "a\n", "é", "a" * 300, "a&b"]
)
def test_a_host_header_that_is_no_address_is_not_repeated(host):
    page = serve.page_with_relay(PAGE, 8420, ["10.0.0.5"], host, "10.1.0.7")
    assert relay_in(page) == "ws://10.1.0.7:8420"


def test_the_serving_machine_is_given_an_address_that_others_can_use():
    page = serve.page_with_relay(PAGE, 8420, ["10.0.0.5", "10.1.0.7"], "localhost:8420", LOOPBACK)
    assert relay_in(page) == "ws://10.0.0.5:8420"


@pytest.mark.parametrize(
    ("flags", "addresses", "first", "remark"),
    [
        (["--host"], ["10.0.0.5"], "10.0.0.5", "need no internet"),
        (["--host"], [], LOOPBACK, "on no network"),
        ([], ["10.0.0.5"], LOOPBACK, "Add --host"),
    ],
)
def test_the_address_for_the_class_comes_first(monkeypatch, capsys, flags, addresses, first, remark):
    bind = serve.PageServer
    monkeypatch.setattr(serve, "PageServer", lambda _, port, page: bind(LOOPBACK, port, page))
    monkeypatch.setattr(serve, "read_page", bytes)
    monkeypatch.setattr(serve, "network_addresses", lambda: addresses)
    monkeypatch.setattr(relay, "serve", lambda *_: None)
    assert main(["serve", "--relay", "--port", "0", *flags]) == 0
    printed = capsys.readouterr().out
    assert printed.splitlines()[1].startswith(f"  http://{first}:")
    assert remark in printed


def test_a_port_in_use_is_named(monkeypatch, capsys):
    monkeypatch.setattr(serve, "read_page", bytes)
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--relay", "--port", str(port)]) == 1
    assert f"port {port}" in capsys.readouterr().err


def test_thirty_devices_each_hear_their_own_room_alone(classroom):
    with ExitStack() as stack:
        rooms = [[stack.enter_context(Device(classroom.url, room)) for _ in range(6)] for room in "abcde"]
        for number, room in enumerate(rooms):
            assert all(device.publish(f"{number} {seat}") for seat, device in enumerate(room))
        for number, room in enumerate(rooms):
            for device in room:
                assert [device.hear() for _ in room] == [f"{number} {seat}" for seat in range(6)]


def test_nothing_is_kept_for_a_later_arrival(classroom):
    with Device(classroom.url) as early:
        early.publish("before")
        with Device(classroom.url) as late:
            early.publish("after")
            assert late.hear() == "after"


def test_a_clock_may_be_wrong_by_years(classroom):
    with Device(classroom.url) as device:
        assert all(device.publish("hello", clock_error_s=years * YEAR_S) for years in (-40, 40))


def test_only_a_room_s_signed_events_are_passed_on(classroom):
    with ExitStack() as stack:
        listener, *senders = (stack.enter_context(Device(classroom.url)) for _ in range(5))
        faulty = [listener.event("a note", kind=1), listener.event("signed") | {"content": "changed"}, 7]
        for sender, event in zip(senders, faulty, strict=False):
            sender.post(event)
        assert not any(sender.was_taken() for sender in senders[:3])
        with pytest.raises(ConnectionClosedError):
            senders[3].publish("x" * relay.MOST_MESSAGE_BYTES)
        assert listener.publish("x" * 50_000)
        assert listener.hear() == "x" * 50_000


def test_events_do_not_pile_up_for_a_device_that_has_stopped_reading():
    queue, storage = asyncio.Queue(), relay.NoStorage({})
    event = SimpleNamespace(id="", kind=relay.EVENT_KIND)

    async def flood():
        await storage.setup()
        await storage.subscribe(flood, "s", [{"kinds": [relay.EVENT_KIND]}], queue)
        for _ in range(3 * relay.MOST_WAITING):
            await storage.notify_all_connected(event)

    with ThreadPoolExecutor() as pool:  # Playwright's loop may be running in this thread
        pool.submit(asyncio.run, flood()).result()
    assert queue.qsize() == relay.MOST_WAITING


@pytest.mark.skipif(os.name == "nt", reason="uses a POSIX signal")
def test_ctrl_c_stops_it_in_mid_match_and_leaves_nothing(site):
    with Classroom(site) as classroom, Device(classroom.url) as device:
        assert device.publish("hello")
        classroom.process.send_signal(signal.SIGINT)
        assert classroom.process.wait(30) == 0
        assert classroom.log.read_text().endswith("Press Ctrl+C to stop.\n")
        assert list(classroom.folder.iterdir()) == [classroom.log]
