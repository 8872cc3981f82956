"""Playing a room's match by hand, on a simulated network."""

from blockdrop.online.state import Options
from blockdrop.play.inputs import Input
from tests.support.network import Network, room_of


def match_of(count, network=None, *, of_each=None, **options):
    """Devices whose match has just begun."""
    options = Options(**{"rules": "modern", "wins": 1} | options)
    devices = room_of(count, network or Network(), options, **of_each or {})
    return started(devices)


def started(devices):
    number = devices[0].room.state.next_match
    for each in devices:
        each.room.set_ready(True)
    devices[0].network.wait_until(
        lambda: all(
            each.game and each.room.following.match.number == number and each.game.contest.time
            for each in devices
        )
    )
    return devices


def tap(device, *actions):
    game = device.game
    for action in actions:
        game.apply(device.seat, Input(game.contest.time, "press", action))
        game.apply(device.seat, Input(game.contest.time, "release", action))


def top_out(device):
    while device.game.contest.wells[device.seat].status == "playing":
        tap(device, "hard_drop")
        device.network.wait(32)


def finish(devices, most_ms=20_000):
    """Returns the seat that they all name as the winner."""
    devices[0].network.wait_until(
        lambda: all(each.game.contest.is_over and not each.room.is_match_on for each in devices), most_ms
    )
    first = devices[0].game
    assert all(each.game.logs == first.logs for each in devices)
    (winner,) = {each.game.contest.standings.winner for each in devices}
    return winner


def cut_off(device, *, is_asleep=True):
    """What is sent to it meanwhile is lost. One that merely `is_asleep` finds it all waiting."""
    device.is_asleep, device.port.side = is_asleep, 1
    device.port.set_relay_up(False)


def reconnect(device):
    device.is_asleep, device.port.side = False, 0
    device.port.set_relay_up(True)


def names(device):
    return [row.name for row in device.room.roster()]
