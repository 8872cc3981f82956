// Watches the page's direct links. `links.made` lists them, and `links.delayMs` holds back all that is sent on them.
// `links.policy` is forced on each: with "relay", it can open only through a TURN server.
{
  const links = { made: [], delayMs: 0, policy: "all" };
  window.links = links;

  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      super({ ...configuration, iceTransportPolicy: links.policy });
      links.made.push(this);
    }
    setConfiguration(configuration) {
      super.setConfiguration({ ...configuration, iceTransportPolicy: links.policy });
    }
  };

  const { send } = RTCDataChannel.prototype;
  RTCDataChannel.prototype.send = function (text) {
    if (links.delayMs) setTimeout(() => this.readyState === "open" && send.call(this, text), links.delayMs);
    else send.call(this, text);
  };
}
