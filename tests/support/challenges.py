"""Challenges to send to a test."""

import functools
from binascii import crc32

from blockdrop.base.jobs import finish
from blockdrop.replay.challenge import of_replay
from blockdrop.replay.challenge_codec import pace_link, whole_link
from tests.support.stacker import played

SITE = "https://example.org/block-drop/"


@functools.cache
def challenge_of(name="Sam", *game, **more):
    """Each name is another sender."""
    return finish(of_replay(played(*game, **more).replay())).signed(name, f"{crc32(name.encode()):013x}")


def link_of(name="Sam", *game, site="", **more):
    """As the game would send it."""
    challenge = challenge_of(name, *game, **more)
    return whole_link(challenge, site) or pace_link(challenge, site)
