// A standard gamepad. Set `fakePad.buttons[n].pressed` or `fakePad.axes[n]`, and the page finds it when it polls.
{
  const pad = {
    index: 0,
    mapping: "standard",
    connected: false,
    buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
    axes: [0, 0, 0, 0],
    plug(connected) {
      if (pad.connected === connected) return;
      pad.connected = connected;
      dispatchEvent(new Event(connected ? "gamepadconnected" : "gamepaddisconnected"));
    },
    letGo() {
      for (const button of pad.buttons) button.pressed = false;
      pad.axes.fill(0);
    },
  };
  window.fakePad = pad;
  navigator.getGamepads = () => [pad.connected ? pad : null];
}
