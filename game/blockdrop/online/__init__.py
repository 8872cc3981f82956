"""Rooms over the network: the protocol, with no clock or I/O of its own. See docs/protocol.md."""

VERSION = 1
