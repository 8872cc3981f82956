"""The `blockdrop` command, installed from the built wheel into a clean environment outside the checkout."""

import os
import socket
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from blockdrop import __version__
from blockdrop.cli import build_parser
from tools.paths import REQUIREMENTS

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX paths and signals")


@pytest.fixture(scope="module")
def page(site):
    return (site / "index.html").read_bytes()


@pytest.fixture(scope="module")
def programs(site, tmp_path_factory):
    venv = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    (wheel,) = site.glob("*.whl")
    subprocess.run([venv / "bin/pip", "install", "--quiet", "--no-index", wheel], check=True, env={})
    return venv / "bin"


@pytest.fixture
def start(programs, tmp_path):
    """Starts the command with nothing else on PATH, so no Node, and with a home of its own."""

    def start(*arguments, program="blockdrop", **env):
        return subprocess.Popen(
            [programs / program, *arguments],
            cwd=tmp_path,
            env={"PATH": str(programs), "HOME": str(tmp_path), **env},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


def output(process):
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (0, "")
    return out


def error_line(process):
    out, err = process.communicate(timeout=60)
    assert process.returncode != 0
    assert out == ""
    (line,) = err.splitlines()
    return line


def test_both_spellings_give_the_version(start):
    assert output(start("--version")) == f"blockdrop {__version__}\n"
    assert output(start("-m", "blockdrop", "--version", program="python")) == f"blockdrop {__version__}\n"


@pytest.mark.parametrize("command", ["open", "save", "serve", "verify", "bot"])
def test_every_command_has_help(start, command):
    assert f"\n    {command} " in output(start("--help"))
    assert output(start(command, "--help")).startswith(f"usage: blockdrop {command}")


def test_the_game_opens_from_the_same_place_and_an_old_copy_there_is_updated(start, tmp_path, page):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" >> "$HOME/opened"\n')
    browser.chmod(0o755)
    home = tmp_path / "Games/block-drop.html"
    output(start(BROWSER=str(browser)))
    home.write_bytes(page[:-1000])
    output(start("open", BROWSER=str(browser)))
    assert (tmp_path / "opened").read_text().split() == [home.as_uri()] * 2
    assert home.read_bytes() == page


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a screen")
def test_with_no_browser_it_prints_the_path(start, tmp_path):
    assert f"Open this file in one: {tmp_path}/Games/block-drop.html" in output(start())


def test_save_writes_the_page_to_a_file_or_into_a_folder(start, tmp_path, page):
    for target in ("my game.html", "my game.html", "."):
        output(start("save", target))
    assert (tmp_path / "my game.html").read_bytes() == (tmp_path / "block-drop.html").read_bytes() == page


def test_save_replaces_another_file_only_when_forced(start, tmp_path, page):
    (tmp_path / "index.html").write_text("my own site")
    assert "--force" in error_line(start("save", "index.html"))
    assert (tmp_path / "index.html").read_text() == "my own site"
    output(start("save", "index.html", "--force"))
    assert (tmp_path / "index.html").read_bytes() == page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dance"], "'dance'"),
        (["save"], "FILE"),
        (["save", "nowhere/game.html"], "nowhere/game.html: No such file"),
        (["serve", "--port", "70000"], "65535"),
        (["serve", "--relay", "--port", "0"], "needs the extra [relay]"),
        (["verify", "missing.blockdrop"], "missing.blockdrop"),
    ],
)
def test_an_error_is_one_line_naming_the_cause(start, arguments, cause):
    assert cause in error_line(start(*arguments))


def test_a_port_in_use_is_named(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in error_line(start("serve", "--port", str(port)))


def test_serve_gives_the_page_and_nothing_else_on_loopback(start, tmp_path, page):
    (tmp_path / "private.txt").write_text("mine")
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    server = start("serve", "--port", "0")
    try:
        server.stdout.readline()
        url = server.stdout.readline().strip()
        assert url.startswith("http://127.0.0.1:")
        assert fetch(url).read() == fetch(url + "index.html?from=chat").read() == page
        with pytest.raises(urllib.error.HTTPError, match="404"):
            fetch(url + "private.txt")
    finally:
        server.terminate()
        server.communicate()


@pytest.mark.release
def test_the_extra_brings_all_that_the_relay_needs(site, tmp_path):
    nostr = pytest.importorskip("tests.support.nostr")
    subprocess.run([sys.executable, "-m", "venv", tmp_path], check=True)
    (wheel,) = site.glob("*.whl")
    install = [tmp_path / "bin/pip", "install", "--quiet", "--constraint", REQUIREMENTS / "dev.txt"]
    subprocess.run([*install, f"{wheel}[relay]"], check=True)
    command = [tmp_path / "bin/blockdrop", "serve", "--relay", "--port", "0"]
    with subprocess.Popen(command, env={}, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.stdout.readline()
            with nostr.Device(server.stdout.readline().strip().replace("http", "ws")) as device:
                assert device.publish("hello")
        finally:
            server.terminate()


def test_only_host_widens_where_it_listens():
    parse = build_parser().parse_args
    assert parse(["serve"]).host == "127.0.0.1"
    assert parse(["serve", "--host"]).host == "0.0.0.0"
    assert parse(["serve", "--host", "127.0.0.2"]).host == "127.0.0.2"
