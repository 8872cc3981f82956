"""What carries a room's packets, by itself: a page with no Python, in which each member is a transport."""

import json
import threading
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from blockdrop.online.packets import (
    DIGEST_LENGTH,
    MOST_CHECKPOINTS,
    UNSIGNED,
    Checkpoint,
    read_checkpoint,
    write_checkpoint,
)
from blockdrop.online.state import Mark
from tests.support.servers import LOOPBACK
from tests.support.site_server import SiteServer
from tools.browser import FOR_WEBRTC
from tools.page.assemble import bundle
from tools.paths import WEB

HARNESS = """async () => {
  const { createTransport } = await import("./online.js");
  const script = await (await fetch("relays.js")).text();
  window.until = async (holds) => {
    for (const end = Date.now() + 60000; !holds(); await new Promise((go) => setTimeout(go, 5)))
      if (Date.now() > end) throw new Error(`never ${holds}`);
  };
  window.join = async (relays, { code = "the code", secret = "", iceServers = [], slowMs = 0 } = {}) => {
    const news = [];
    const source = `{ const { now } = Date; Date.now = () => now() - ${slowMs}; } ${script}`;
    const member = createTransport((_, json) => news.push(...JSON.parse(json)) + member.events++, source);
    member.events = 0;
    member.told = (kind) => news.filter(([each]) => each === kind).map(([, ...rest]) => rest);
    member.texts = () => member.told("heard").map(([, text]) => text);
    member.states = () => member.told("relay").map(([, state]) => state);
    member.open(code, relays, iceServers, secret);
    await until(() => member.states().filter((each) => each === "up").length === relays.length);
    [[member.id, member.secret]] = member.told("opened");
    return member;
  };
  window.link = async (caller, callee, call = 1) => {
    const signal = (member) => member.told("signal").find(([, number]) => number === call)?.[2];
    const count = (member) => member.told("link").filter(([, isOpen]) => isOpen).length;
    const before = new Map([caller, callee].map((member) => [member, count(member)]));
    const opened = (member) => count(member) > before.get(member);
    caller.dial(callee.id, call);
    await until(() => signal(caller));
    callee.answer(caller.id, call, signal(caller));
    await until(() => signal(callee));
    caller.accept(callee.id, call, signal(callee));
    await until(() => opened(caller) && opened(callee));
  };
}"""


class TrustingRelay:
    """It checks nothing, and sends every event to everyone. A test can have it lie."""

    def __init__(self):
        self.events, self.subscribers = [], {}
        self.refuses = lambda event: False
        self._server = serve(self._talk, LOOPBACK, 0)
        self.url = f"ws://{LOOPBACK}:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def _talk(self, socket):
        with suppress(ConnectionClosed):
            for kind, first, *_ in map(json.loads, socket):
                if kind == "REQ":
                    self.subscribers[socket] = first
                    for event in self.events:
                        socket.send(json.dumps(["EVENT", first, event]))
                    socket.send(json.dumps(["EOSE", first]))
                elif kind == "EVENT" and socket in self.subscribers:
                    if self.refuses(first):
                        socket.send(json.dumps(["OK", first["id"], False, "invalid: not today"]))
                    else:
                        self.events.append(first)
                        self.spread(first)

    def spread(self, event):
        for socket, subscription in list(self.subscribers.items()):
            with suppress(ConnectionClosed):
                socket.send(json.dumps(["EVENT", subscription, event]))

    def close(self):
        self._server.shutdown()


@pytest.fixture
def liar():
    relay = TrustingRelay()
    yield relay
    relay.close()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("transport")
    (folder / "index.html").write_text("<!doctype html>")
    (folder / "online.js").write_text(bundle(WEB / "js/online/main.js", has_exports=True), "utf-8")
    (folder / "relays.js").write_text(bundle(WEB / "js/online/worker/main.js"), "utf-8")
    with SiteServer(folder) as server:
        yield server.url


@pytest.fixture
def run(browser, address):
    """Runs the body of an async function, in which `given` is its arguments."""
    with browser.new_context(permissions=FOR_WEBRTC) as context:
        page, errors = context.new_page(), []
        context.on("weberror", lambda event: errors.append(event.error))
        page.goto(address)
        page.evaluate(HARNESS)
        yield lambda body, *given: page.evaluate(f"async (given) => {{ {body} }}", given)
    assert not errors


def test_members_hear_each_other_once_and_nothing_old_and_nothing_of_their_own(run, relay, liar):
    heard = run(
        """const a = await join(given), b = await join(given);
        a.publish("a secret");
        await until(() => b.texts().length);
        const late = await join(given);
        b.publish("x".repeat(32000));
        b.close();
        await until(() => a.texts().length && late.texts().length);
        a.publish("last");
        await until(() => late.texts().includes("last"));
        const names = { [a.id]: "a", [b.id]: "b" };
        return [a, b, late].map((one) => one.told("heard").map(([id, text]) => [names[id], text.length]));""",
        relay.url,
        liar.url,
    )
    assert heard == [[["b", 32000]], [["a", 8]], [["b", 32000], ["a", 4]]]
    assert "a secret" not in json.dumps(liar.events)


def test_a_forged_sender_a_wrong_key_and_a_repeat_are_not_heard(run, liar):
    run(
        """window.a = await join(given);
        window.b = await join(given);
        const strangers = [await join(given, { code: "another" }), await join(given, { code: "another" })];
        strangers[0].publish("stranger");
        await until(() => strangers[1].texts().length);
        a.publish("once");
        await until(() => b.texts().length);""",
        liar.url,
    )
    theirs, author, withheld = liar.events[0], liar.events[1]["pubkey"], []
    liar.refuses = lambda event: event["pubkey"] == author and not withheld.append(event)
    run("a.publish('forged'); await until(() => a.states().includes('refusing')); a.close()")
    for event in [
        withheld[0] | {"sig": theirs["sig"]},
        withheld[0] | {"pubkey": theirs["pubkey"]},
        theirs | {"tags": withheld[0]["tags"]},
        withheld[0] | {"content": None},
        *liar.events,
    ]:
        liar.spread(event)
    last = "const d = await join(given); d.publish('last'); await until(() => b.texts().includes('last'));"
    assert run(f"{last} return b.texts()", liar.url) == ["once", "last"]
    # The forgeries have not used up the real one's place.
    liar.spread(withheld[0])
    run("await until(() => b.texts().includes('forged'))")


def test_a_duplicated_tab_is_heard_but_not_this_tab_before_its_reload(run, liar):
    run(
        """const before = await join(given), witness = await join(given);
        before.publish("before");
        await until(() => witness.texts().length);
        before.close();
        window.after = await join(given, { secret: before.secret });""",
        liar.url,
    )
    liar.spread(liar.events[0])
    heard = run(
        """(await join(given, { secret: after.secret })).publish("twin");
        await until(() => after.texts().length);
        return after.told("heard").map(([id, text]) => [id === after.id, text]);""",
        liar.url,
    )
    assert heard == [[True, "twin"]]


def test_a_channel_opens_despite_a_bad_server_and_an_oversized_packet_is_reported_by_either_path(run, liar):
    seen = run(
        """const iceServers = [{ urls: "nonsense" }, { urls: "turn:127.0.0.1:9" }];
        const a = await join(given, { iceServers }), b = await join(given), c = await join(given);
        await link(a, b);
        const [[, , offer]] = a.told("signal");
        c.answer(a.id, 1, offer);
        await link(b, a, 2);
        a.send([b.id, c.id], "direct");
        a.send([b.id], "x".repeat(32001));
        a.publish("x".repeat(32001));
        await until(() => b.told("offence").length === 2 && b.texts().length);
        a.hangUp(b.id);
        await until(() => b.told("link").length === 4);
        return [b.told("heard")[0].slice(1), b.told("link").map(([, is]) => is), c.told("signal"), offer];""",
        liar.url,
    )
    *rest, offer = seen
    assert rest == [["direct", True], [True, False, True, False], []]
    assert len(offer) < 4000


def unsigned_checkpoint(signer):
    return write_checkpoint(Checkpoint(signer, UNSIGNED, 7, 1, Mark(20, 3000), "a" * DIGEST_LENGTH))


def test_a_checkpoint_is_signed_on_its_way_out_and_any_member_can_pass_it_on_but_not_alter_it(run, liar):
    signer = run(
        """for (const name of "abc") window[name] = await join(given);
        await link(a, b);
        await link(b, c, 2);
        return a.id;""",
        liar.url,
    )
    signed, passed_on, offences = run(
        r"""const [unsigned, most] = given;
        a.send([b.id], `direct\n${unsigned}`);
        a.publish(`relayed\n${unsigned}`);
        await until(() => b.texts().length === 2 && c.texts().length);
        const signed = b.texts().map((text) => text.split("\n")[1]);
        const [line] = signed, tooMany = Array(most + 1).fill(line).join("\n");
        const forgeries = [unsigned, `${line}0`, line.replace(a.id, b.id), "nonsense", tooMany];
        for (const [count, forgery] of forgeries.entries()) {
          b.send([c.id], `forged\n${forgery}`);
          b.publish(`forged\n${forgery}`);
          await until(() => c.told("offence").length === 2 * count + 2);
        }
        b.send([c.id], ["passed on", ...Array(most).fill(line)].join("\n"));
        b.close();
        await until(() => c.texts().length === 2);
        return [signed, c.texts()[1], c.told("offence").map(([id]) => id === b.id)];""",
        unsigned := unsigned_checkpoint(signer),
        MOST_CHECKPOINTS,
    )
    assert passed_on.split("\n") == ["passed on", *[signed[0]] * MOST_CHECKPOINTS]
    assert offences == [True] * 10
    assert {read_checkpoint(each)._replace(signature=UNSIGNED) for each in signed} == {
        read_checkpoint(unsigned)
    }


def test_a_checkpoint_that_another_library_has_signed_is_genuine(run, liar):
    nostr = pytest.importorskip("tests.support.nostr")
    signer, secret = run("window.a = await join(given); return [a.id, a.secret]", liar.url)
    packet = nostr.sign_checkpoints(f"head\n{unsigned_checkpoint(signer)}", secret)
    assert run(
        """const b = await join([given[0]]);
        a.publish(given[1]);
        await until(() => b.texts().length || b.told("offence").length);
        return b.texts();""",
        liar.url,
        packet,
    ) == [packet]


def test_with_no_relay_a_member_passes_on_what_another_has_signed(run, liar):
    liar.refuses = lambda event: True
    assert run(
        """const a = await join(given), b = await join(given), c = await join(given), d = await join(given);
        await link(a, b);
        await link(b, c, 2);
        await link(c, d, 3);
        a.publish("x".repeat(32000), [b.id]);
        await until(() => b.texts().length && c.texts().length);
        c.publish("last", [d.id]);
        await until(() => d.texts().length);
        const names = { [a.id]: "a", [c.id]: "c" };
        return [b, c, d].map((one) => one.told("heard").map(([id, , isDirect]) => [names[id], isDirect]));""",
        liar.url,
    ) == [[["a", False]], [["a", False]], [["c", False]]]


def test_a_flood_shows_by_either_path_and_starves_nobody(run, liar):
    by_relay, by_channel = run(
        """const a = await join(given), b = await join(given), c = await join(given);
        await link(a, b);
        for (let count = 0; count < 150; count++) a.publish("relayed");
        await until(() => b.texts().length > 10);
        c.publish("mine");
        await until(() => b.texts().length === 151);
        for (let count = 0; count < 20000; count++) a.send([b.id], "direct");
        await until(() => b.told("link").length === 2);
        return [b.texts().indexOf("mine"), b.told("offence").map(([id]) => id === a.id)];""",
        liar.url,
    )
    assert by_relay < 150
    assert by_channel == [True]


def test_with_no_webrtc_a_call_comes_to_nothing_and_the_pulse_goes_on(run, liar):
    assert run(
        """delete window.RTCPeerConnection;
        const a = await join(given), b = await join(given);
        a.dial(b.id, 1);
        a.answer(b.id, 2, "nonsense");
        a.accept("nobody", 2, "nonsense");
        const { events } = a;
        await until(() => a.events > events + 3);
        return [a.told("signal"), a.told("link"), a.told("failed")];""",
        liar.url,
    ) == [[], [], []]


def test_a_socket_that_goes_silent_is_replaced(run, liar):
    run("window.a = await join(given)", liar.url)
    liar.subscribers.clear()
    states = run("a.publish('lost'); await until(() => a.states().length === 4); return a.states()")
    assert states == ["connecting", "up", "down", "up"]


def test_a_relay_that_has_refused_is_left_alone_for_a_while_and_then_tried_again(run, liar):
    liar.refuses = lambda event: True
    run(
        """window.a = await join(given);
        window.b = await join(given);
        a.publish("refused");
        await until(() => a.states().includes("refusing"));
        a.publish("dropped");""",
        liar.url,
    )
    liar.refuses = lambda event: False
    run("await until(() => a.states().length === 4 && b.texts().length)")
    assert run("return [a.states(), b.texts()]") == [["connecting", "up", "refusing", "up"], ["refused"]]


def test_a_member_whose_clock_is_wrong_takes_the_date_from_one_who_is_heard(run, liar):
    liar.refuses = lambda event: event["created_at"] < time.time() - 600
    states = run(
        """const right = await join(given), wrong = await join(given, { slowMs: 3600000 });
        wrong.publish("late");
        await until(() => wrong.states().includes("refusing"));
        right.publish("hello");
        await until(() => right.texts().length && wrong.states().length === 4);
        return wrong.states();""",
        liar.url,
    )
    assert states == ["connecting", "up", "refusing", "up"]
