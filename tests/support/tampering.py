"""Sending what no honest device would, in the name of one on a simulated network."""

from blockdrop.online import packets
from blockdrop.online.packets import Excerpt, Packet
from blockdrop.online.signed_log import SignedLog
from blockdrop.replay.logs import LogWriter


def packet_of(device, *excerpts, **others):
    room, game = device.room, device.game
    born = packets.read(device.port.published[0][1]).born
    packet = Packet(room.now + 1, born, room.state.edition, room.following.key, game.marks, excerpts)
    return packets.write(packet._replace(**others), is_host=room.is_host)


def story_of(device, log, through, first=0, seat=None, **others):
    """A packet with that log from `first` on, and the device's own signature to it."""
    seat, signed = device.seat if seat is None else seat, SignedLog()
    signed.write(log, through, signer=device.room.me, match=device.room.following.key, seat=seat)
    excerpt = Excerpt(seat, first, LogWriter().write(log[first:]), through, None)
    return packet_of(device, excerpt, checkpoints=signed.checkpoints[-1:], **others)


def going_on_with(device, *inputs, seat=None):
    """Each input's time counts from where that seat's log ends."""
    seat, game = device.seat if seat is None else seat, device.game
    inputs = [each._replace(time=game.through[seat] + each.time) for each in inputs]
    through = max(inputs[-1].time, game.through[seat])
    return story_of(device, game.logs[seat] + inputs, through, len(game.logs[seat]), seat)


def tell(sender, hearers, *texts):
    for text in texts:
        for each in hearers:
            each.port.news.append(["heard", sender.room.me, sender.port.sign(text), True])
        sender.network.wait(16)
