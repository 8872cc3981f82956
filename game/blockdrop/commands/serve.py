"""`blockdrop serve`. It serves only the page, from memory, so no file of this machine is exposed."""

import argparse
import contextlib
import socket
import struct
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer

from blockdrop.base.checks import shortened
from blockdrop.commands.files import read_page

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
DEFAULT_PORT = 8420  # Fixed, because browsers keep saves by address.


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


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= 65535:
        raise ValueError(f"--port must be from 0 to 65535, not {shortened(str(args.port))}")
    page = read_page()
    try:
        server = PageServer(args.host, args.port, page)
    except (OSError, TypeError) as error:  # TypeError is raised for a name that no host could have
        host, cause = shortened(args.host), getattr(error, "strerror", "it is not an address")
        raise ValueError(f"cannot serve on {host}, port {args.port}: {cause}") from error
    with server, contextlib.suppress(KeyboardInterrupt):
        hosts = [LOOPBACK, *network_addresses()] if args.host == EVERY_INTERFACE else [args.host]
        links = "".join(f"  http://{host}:{server.server_address[1]}/\n" for host in hosts)
        print(f"Block Drop is at\n{links}Press Ctrl+C to stop.", flush=True)
        server.serve_forever()
    return 0


class PageServer(ThreadingHTTPServer):
    def __init__(self, host: str, port: int, page: bytes) -> None:
        self.page = page
        super().__init__((host, port), PageHandler)

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer adds a reverse DNS look-up, which can hang for seconds.


class PageHandler(BaseHTTPRequestHandler):
    server: PageServer

    def do_HEAD(self) -> bool:
        if self.path.partition("?")[0] not in ("/", "/index.html"):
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
    return [address for address in found if not address.startswith("127.")]
