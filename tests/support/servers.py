"""Real Nostr relays and a real TURN server, for tests, scripts and benchmarks. They keep to loopback.

with Relay() as relay, Turn() as turn:
    ...  # relay.url, turn.ice_server
    relay.kill()
    relay.start()  # at the same address
"""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Self

LOOPBACK = "127.0.0.1"
START_TIMEOUT_S = 60


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


class _Server:
    """A program in a folder of its own, which is up once its port takes a connection."""

    def __init__(self) -> None:
        self.port = free_port()

    def command(self) -> list[str]:
        raise NotImplementedError

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="blockdrop-server-"))
        self.log = self.folder / "log"
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        with self.log.open("wb") as output:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, stdout=output, stderr=output)
        deadline = time.monotonic() + START_TIMEOUT_S
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection((LOOPBACK, self.port)).close()
            except ConnectionRefusedError:
                time.sleep(0.02)
            else:
                return
        self.kill()
        raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log.read_text()}")

    def kill(self) -> None:
        """With no goodbye to its clients."""
        self.process.kill()
        self.process.wait()


class Relay(_Server):
    """`nostr-relay` as it comes. Like some public relays, it sends old events to each new subscriber.

    Keyword arguments replace its settings: with `max_event_size=0` it refuses every event.
    """

    def __init__(self, **settings: object) -> None:
        super().__init__()
        self.url = f"ws://{LOOPBACK}:{self.port}"
        self._settings = settings

    def command(self) -> list[str]:
        checks = ["is_not_too_large", "is_signed", "is_recent"]
        settings = {
            "gunicorn": {"host": LOOPBACK, "port": self.port, "loglevel": "warning"},  # uvicorn reads these
            "storage": {
                "sqlalchemy.url": "sqlite+aiosqlite:///events.sqlite3",
                "validators": [f"nostr_relay.validators.{check}" for check in checks],
            },
            "max_event_size": 65_536,  # Its own 4,096 is far less than public relays take.
            "logging": {"version": 1},
        }
        (self.folder / "relay.yaml").write_text(json.dumps(settings | self._settings))
        main = "from nostr_relay.cli import main; main()"
        return [sys.executable, "-c", main, "--config", "relay.yaml", "serve", "--use-uvicorn"]


class Classroom(_Server):
    """`blockdrop serve --relay`, from the wheel of a build. `url` is its relay."""

    def __init__(self, site: Path) -> None:
        super().__init__()
        self.url = f"ws://{LOOPBACK}:{self.port}"
        (self._wheel,) = site.resolve().glob("*.whl")

    def command(self) -> list[str]:
        main = "import sys; sys.path.insert(0, sys.argv.pop(1)); from blockdrop.cli import main; exit(main())"
        return [sys.executable, "-c", main, str(self._wheel), "serve", "--relay", "--port", str(self.port)]


class Turn(_Server):
    """coturn. By default it would listen on every interface, and relay to any address but loopback."""

    PROGRAM = "turnserver"

    def __init__(self) -> None:
        super().__init__()
        self.url = f"turn:{LOOPBACK}:{self.port}"
        self.username, self.credential = "player", "password"
        self.ice_server = {"urls": self.url, "username": self.username, "credential": self.credential}

    def command(self) -> list[str]:
        return [
            self.PROGRAM,
            "-n",  # no configuration file
            f"--listening-ip={LOOPBACK}",
            f"--listening-port={self.port}",
            f"--relay-ip={LOOPBACK}",
            "--allow-loopback-peers",
            f"--allowed-peer-ip={LOOPBACK}",
            "--denied-peer-ip=0.0.0.0-255.255.255.255",
            "--denied-peer-ip=::-ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff",
            *("--no-cli", "--no-tls", "--no-dtls", "--no-rfc5780", "--no-tcp-relay"),
            "--relay-threads=0",
            "--lt-cred-mech",
            "--realm=blockdrop",
            f"--user={self.username}:{self.credential}",
            f"--userdb={self.folder / 'users'}",
            f"--pidfile={self.folder / 'pid'}",
            "--log-file=stdout",
        ]
