"""The page of an earlier release, for the tests of what it stored."""

import os

import pytest

from tools import releases


def release(commit=releases.RELEASES[0]):
    """Without the history, the test is skipped. With CI=true it fails instead."""
    try:
        return releases.release(commit)
    except releases.NoHistory as error:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(str(error))
