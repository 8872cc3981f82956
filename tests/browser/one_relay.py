"""Keeps a page that presses every button to the one relay that its test has started."""

import json

_GUARD = """(relay) => {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    const isAstray = message?.[0] === "open" && message[2].some((each) => each !== relay);
    if (isAstray) reportError(new Error(`a room was about to use ${message[2]}`));
    else postMessage.call(this, message, ...rest);
  };
  RTCPeerConnection.prototype.setConfiguration = ({ iceServers }) => {
    if (iceServers?.length) reportError(new Error(`a link was about to use ${JSON.stringify(iceServers)}`));
  };
}"""
# A page from a file takes no relay from its markup, so this adds one to the facts that it gives Python.
_SERVED = """(relay) => {
  const { stringify } = JSON;
  JSON.stringify = (value, ...rest) =>
    stringify(value?.site_url === undefined ? value : { ...value, relay }, ...rest);
}"""


def guard(url):
    """A script that stops a room with any other relay, or any STUN host, and reports an uncaught error."""
    return f"({_GUARD})({json.dumps(url)});"


def served_with(url):
    """An init script. As after `serve --relay`, Create and a code use that relay, whatever is stored."""
    return f"{guard(url)}({_SERVED})({json.dumps(url)});"
