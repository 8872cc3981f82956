"""`blockdrop serve`. It serves only the page, from memory, so no file of this machine is exposed."""

import argparse
import contextlib
import re
import socket
import struct
import sys
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from types import ModuleType

from blockdrop.base.checks import shortened
from blockdrop.commands.files import read_page

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
DEFAULT_PORT = 8420  # Fixed, because browsers keep saves by address.
PATHS = ("/", "/index.html")

_HOST_AND_PORT = r"([\w.-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?"
_CHARSET = b'<meta charset="utf-8">\n'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        nargs="?",
        default=LOOPBACK,
        const=EVERY_INTERFACE,
        metavar="ADDRESS",
        help="let other devices connect: on every IPv4 address of this machine, or only on ADDRESS",
    )
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, help="default %(default)s; 0 takes any free one"
    )
    parser.add_argument(
        "--relay",
        action="store_true",
        help="also run a relay on that port, for rooms with no internet; it needs the extra [relay]",
    )


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= 65535:
        raise ValueError(f"--port must be from 0 to 65535, not {shortened(str(args.port))}")
    page = read_page()
    relay = _import_relay() if args.relay else None
    try:
        server = PageServer(args.host, args.port, page)
    except (OSError, TypeError) as error:  # TypeError is raised for a name that no host could have
        host, cause = shortened(args.host), getattr(error, "strerror", "it is not an address")
        raise ValueError(f"cannot serve on {host}, port {args.port}: {cause}") from error
    with server, contextlib.suppress(KeyboardInterrupt):
        port = server.server_address[1]
        shared = network_addresses() if args.host == EVERY_INTERFACE else []
        own = [LOOPBACK if args.host == EVERY_INTERFACE else args.host]
        links = "".join(f"  http://{host}:{port}/\n" for host in (shared + own if relay else own + shared))
        print(f"Block Drop is at\n{links}{_about_rooms(args.host, shared) if relay else ''}", end="")
        print("Press Ctrl+C to stop.", flush=True)
        if relay:
            relay.serve(server.socket, PATHS, partial(page_with_relay, page, port, shared))
        else:
            server.serve_forever()
    return 0


def _import_relay() -> ModuleType:
    try:
        from blockdrop.commands import relay
    except ModuleNotFoundError as error:
        raise ValueError(
            '--relay needs the extra [relay]: install Block Drop again with it, as in pip install ".[relay]"'
        ) from error
    return relay


def _about_rooms(host: str, shared: list[str]) -> str:
    if host == "localhost" or _is_loopback(host):
        return "Only this machine can join its rooms. Add --host to let other devices in.\n"
    if host == EVERY_INTERFACE and not shared:
        return "This machine is on no network. Connect it to one, and start again.\n"
    return "Rooms made there need no internet.\n"


def page_with_relay(page: bytes, port: int, shared: list[str], host_header: str, reached_at: str) -> bytes:
    """The page names the relay by the address that the device used, which its invitations then carry.

    Loopback is no use to another device, so this machine's own browser is given a `shared` address.
    """
    if shared and _is_loopback(reached_at):
        address = f"{shared[0]}:{port}"
    elif re.fullmatch(_HOST_AND_PORT, host_header, re.ASCII):
        address = host_header
    else:
        address = f"{reached_at}:{port}"
    line = f'<meta name="blockdrop-relay" content="ws://{address}">\n'
    return page.replace(_CHARSET, _CHARSET + line.encode(), 1)


def _is_loopback(address: str) -> bool:
    return address.startswith("127.")


class PageServer(ThreadingHTTPServer):
    def __init__(self, host: str, port: int, page: bytes) -> None:
        self.page = page
        super().__init__((host, port), PageHandler)

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer adds a reverse DNS look-up, which can hang for seconds.


class PageHandler(BaseHTTPRequestHandler):
    server: PageServer

    def do_HEAD(self) -> bool:
        if self.path.partition("?")[0] not in PATHS:
            self.send_error(HTTPStatus.NOT_FOUND)
            return False
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(self.server.page)))
        self.end_headers()
        return True

    def do_GET(self) -> None:
        if self.do_HEAD():
            self.wfile.write(self.server.page)

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A tab closed in mid-download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Stays quiet, to keep the addresses on screen."""


def network_addresses() -> list[str]:
    """This machine's own IPv4 addresses, other than loopback."""
    found = []
    if sys.platform == "linux":  # on Linux, the host name often resolves only to loopback
        import fcntl

        get_interface_address = 0x8915  # SIOCGIFADDR
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            for _, name in socket.if_nameindex():
                with contextlib.suppress(OSError):
                    reply = fcntl.ioctl(probe, get_interface_address, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(reply[20:24]))
    else:
        with contextlib.suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return [address for address in found if not _is_loopback(address)]
