"""The build's refusals and its cache, and what it must hold of the page that it made."""

import os
import re
import subprocess
import sys
import zipfile
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.languages import TAGS
from tools import cache
from tools.build_site import checked_site_url
from tools.page.assemble import fill, integrity
from tools.page.limits import LIMITS, check_limits
from tools.page.payloads import DIGITS, encode
from tools.paths import ROOT
from tools.steps import BuildError
from tools.wheels import check_engine_wheel


@pytest.fixture(scope="module")
def html(site):
    return (site / "index.html").read_bytes()


@pytest.mark.parametrize("part", LIMITS)
def test_a_part_that_ends_past_its_limit_fails_the_build(part):
    ends = {name: limit for name, (limit, _) in LIMITS.items()}
    check_limits(ends)
    with pytest.raises(BuildError, match=part):
        check_limits(ends | {part: ends[part] + 1})


def test_the_page_is_at_most_3_9_megabytes(html):
    assert len(html) <= 3_900_000


def test_the_languages_take_at_most_200_kilobytes(html):
    elements = re.findall(rb'<(?:data hidden id="language-|script [^>]* id="early-|noscript>).*\n', html)
    assert len(elements) > 2 * len(TAGS)
    assert len(b"".join(elements)) <= 200_000


def test_the_policy_allows_exactly_the_pages_own_script_and_styles(html):
    policy = re.search(rb'Content-Security-Policy" content="(.*?)"', html)[1].decode()
    (script,) = re.findall(rb"<script>(.*?)</script>", html, re.DOTALL)
    first, later, last = re.findall(rb"<style>(.*?)</style>", html, re.DOTALL)
    assert policy.startswith("default-src 'none';")
    assert re.findall(r"'(sha256-.*?)'", policy) == [integrity(each) for each in (script, first, later, last)]
    assert not re.search(r"http|\*|'unsafe-", policy)


def test_the_page_holds_no_path_of_the_machine_that_built_it(html):
    assert f"{ROOT}{os.sep}".encode() not in html


def test_the_installable_wheel_carries_that_page_and_its_types(site, html):
    (wheel,) = site.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert archive.read("blockdrop/index.html") == html
        assert "blockdrop/py.typed" in archive.namelist()


@given(st.binary() | st.binary().map(lambda data: bytes(8) + data + b"\xff" * 8))
def test_payload_text_is_safe_in_an_attribute_and_loses_nothing(data):
    text = encode(data)
    assert text.isascii()
    assert not re.search(rb'[\0\s"&<\x1a\x1b]', text)
    decoded = b""
    for start in range(0, len(text), 7):
        digits = text[start : start + 7]
        group = reduce(lambda high, digit: high * 116 + DIGITS.index(digit), digits.ljust(7, b"\x7f"), 0)
        decoded += group.to_bytes(6)[: len(digits) - 1]
    assert decoded == data


def test_a_template_without_its_marks_is_refused():
    with pytest.raises(BuildError, match="build:body"):
        fill("<!-- build:head -->", "", "")


@pytest.mark.parametrize(
    ("given_url", "url"),
    [
        ("", ""),
        ("https://example.org/game", "https://example.org/game/"),
        ("https://example.org/game/", "https://example.org/game/"),
        ("https://example.org/game.html", "https://example.org/game.html"),
    ],
)
def test_the_site_address_is_made_ready_for_a_fragment(given_url, url):
    assert checked_site_url(given_url) == url


@pytest.mark.parametrize("url", ["example.org", "file:///game/", "https://", "https://example.org/#seed=1"])
def test_a_bad_site_address_is_refused(url):
    with pytest.raises(BuildError, match="--site-url"):
        checked_site_url(url)


def test_a_bad_wheel_is_refused_with_the_cause(tmp_path):
    wheel = tmp_path / "other.whl"
    with pytest.raises(BuildError, match="no file"):
        check_engine_wheel(wheel)
    wheel.write_text("text")
    with pytest.raises(BuildError, match="not a wheel"):
        check_engine_wheel(wheel)
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("other/__init__.py", "")
    with pytest.raises(BuildError, match="does not hold"):
        check_engine_wheel(wheel)


@pytest.mark.skipif(os.name == "nt", reason="stands in for Node with a shell script")
@pytest.mark.parametrize(
    ("node_version", "cause"), [(None, "needs node"), ("v18.19.0", "v18.19.0 is too old")]
)
def test_a_missing_or_old_node_gets_one_line_saying_what_to_install(tmp_path, node_version, cause):
    for name in ("node", "npm") if node_version else ():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {node_version}\n")
        (tmp_path / name).chmod(0o755)
    result = subprocess.run(
        [sys.executable, ROOT / "build.py"], env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert cause in line
    assert "install Node.js 20" in line


def test_a_step_runs_again_only_when_an_input_changes_or_it_failed(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path)
    runs = []

    def fail(folder):
        (folder / "half").touch()
        raise BuildError("stopped")

    with pytest.raises(BuildError):
        cache.cached("step", [b"a", b"bc"], fail)
    first = cache.cached("step", [b"a", b"bc"], runs.append)
    assert not list(first.iterdir())
    assert cache.cached("step", [b"a", b"bc"], runs.append) == first
    assert cache.cached("step", [b"ab", b"c"], runs.append) != first
    assert len(runs) == 2
