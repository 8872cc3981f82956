/** Wires the page together. Python decides everything; what it sends is carried out by `receivers`. */

import {
  downloadGame,
  enableHosting,
  isHosted,
  loadFont,
  notices,
  siteUrl,
  startPython,
} from "./boot/index.js";
import { createStage } from "./draw/stage.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPads } from "./input/pads.js";
import { listenToPointers, showPressed } from "./input/pointers.js";
import { listenForTails, raiseShields } from "./input/shields.js";
import { createLoop } from "./loop.js";
import { createDatabase, isPersistent } from "./platform/database.js";
import { catchBack, forgetLink, keepAwake, store, vibrate } from "./platform/device.js";
import { copyText, listenForFiles, pickFile } from "./platform/files.js";
import { saveFile } from "./platform/saving.js";
import { createLink } from "./python.js";
import { createSound } from "./sound/index.js";
import { listenToControls } from "./ui/controls.js";
import { byId } from "./ui/dom.js";
import { listenToFields } from "./ui/fields.js";
import { paintFirstMenu } from "./ui/first-menu.js";
import { navigate } from "./ui/focus.js";
import { setLook } from "./ui/look.js";
import { announce, showFailure, toast } from "./ui/messages.js";
import { patchChildren } from "./ui/patch.js";
import { showScreen } from "./ui/screen.js";

const LONGEST_WAIT_FOR_RECORDS_MS = 400;

const sound = createSound();
const link = createLink(fail);
const { send } = link;
const loop = createLoop(link, (now) => stage.draw(now));
const stage = createStage(send, loop.wake);
const database = createDatabase(send);

/** @param {unknown} error */
function fail(error) {
  loop.setFrames(false);
  sound.setMusic(0);
  keepAwake(false);
  showFailure(error, link.isConnected());
}

function interrupt() {
  loop.catchUp();
  send("interrupt"); // during loading it waits, behind any start that was asked for
}

/** A page that Back has brought out of the cache heard nothing of what other tabs stored meanwhile. */
function lookAtStores() {
  link.sendNow("stored_elsewhere", "");
}

function state() {
  loop.catchUp();
  return link.ask("state") ?? { screen: byId("failure").hidden ? "menu" : "failed" };
}

link.receive({
  ...stage.receivers,
  screen: (screen) => raiseShields(showScreen(screen)),
  ...listenForFiles(send),
  database: database.request,
  persist: (asks) => isPersistent(asks).then((isGranted) => send("persisted", isGranted)),
  slot: (id, nodes) => patchChildren(byId(id), nodes),
  look: setLook,
  navigate,
  pressed: showPressed,
  toast,
  announce,
  frames: loop.setFrames,
  rest: loop.rest,
  working: loop.setWorking,
  sound: sound.play,
  music: sound.setMusic,
  volumes: sound.setVolumes,
  vibrate,
  awake: keepAwake,
  copy: (text) => copyText(text).then((worked) => send("copied", worked)),
  save_file: saveFile,
  pick_file: pickFile,
  download_game: () => downloadGame().catch((error) => toast(error.message)),
  fetch_notices: () => notices().then((text) => send("notices", text)),
  forget_link: forgetLink,
  catch_back: (wanted) => catchBack(wanted, () => send("back")),
});

const firstMenu = paintFirstMenu();
listenToControls((id, value) => {
  if (!link.isConnected()) firstMenu.anticipate(id, value);
  send("control", id, value, performance.now());
}, sound.play);
listenToFields(send);
listenForTails();
listenToKeys(link, sound.play);
listenToPads(link, loop, sound.wake);
listenToPointers(link);

for (const gesture of ["keydown", "pointerup", "touchend", "mousedown"]) {
  addEventListener(gesture, sound.wake, { capture: true, passive: true });
}
addEventListener("blur", interrupt);
addEventListener("pagehide", interrupt);
document.addEventListener("visibilitychange", () => (document.hidden ? interrupt() : lookAtStores()));
addEventListener("pageshow", (event) => event.persisted && lookAtStores());
addEventListener("hashchange", () => link.sendNow("link", location.hash));
addEventListener("storage", (event) => link.sendNow("stored_elsewhere", event.key ?? ""));

async function start() {
  loadFont();
  const python = await startPython(firstMenu.showProgress);
  const host = {
    site_url: siteUrl,
    hosted: isHosted,
    installed: matchMedia("(display-mode: standalone)").matches,
    touch: matchMedia("(pointer: coarse)").matches,
    vibrates: "vibrate" in navigator,
    utc_offset_minutes: -new Date().getTimezoneOffset(),
  };
  link.connect(python, store, JSON.stringify(host), location.hash);
  await database.hasAnswered(LONGEST_WAIT_FOR_RECORDS_MS);
  firstMenu.finish();
  performance.mark("blockdrop:ready");
  enableHosting();
}

const ready = start();
ready.catch(fail);

Object.assign(window, { blockdrop: { ready, state } });
