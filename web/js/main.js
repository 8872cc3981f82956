/** Wires the page together. Python decides everything, and a table of receivers carries out what it sends. */

import {
  createLanguage,
  createWorkers,
  downloadGame,
  enableHosting,
  importPayload,
  isHosted,
  languages,
  lanUrl,
  loadFont,
  notices,
  StartFailure,
  servedRelay,
  siteUrl,
  startPython,
  unpackBytes,
} from "./boot/index.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPads } from "./input/pads.js";
import { listenToPointers, showPressed } from "./input/pointers.js";
import { listenForLatePresses, raiseShields } from "./input/shields.js";
import { createLoop } from "./loop.js";
import { copyText } from "./platform/clipboard.js";
import { deviceFacts, keepAwake, keptInTab, store, vibrate } from "./platform/device.js";
import { listenForFiles, pickFile, shareText } from "./platform/files.js";
import { catchBack, forgetLink, listenToHistory, showLink } from "./platform/history.js";
import { copyPicture, savePicture, sharePicture } from "./platform/pictures.js";
import { saveFile, withdrawDownloads } from "./platform/saving.js";
import { createLink } from "./python.js";
import { listenToControls } from "./ui/controls.js";
import { byId, isTextField } from "./ui/dom.js";
import { listenToFields } from "./ui/fields.js";
import { anticipate, finishLoading, paintFirstMenu, savedDocument, showProgress } from "./ui/first-menu.js";
import { navigate } from "./ui/focus.js";
import { setLook } from "./ui/look.js";
import { announce, forgetAnnouncement, showFailure, toast } from "./ui/messages.js";
import { showScreen } from "./ui/screen.js";

const LONGEST_WAIT_FOR_RECORDS_MS = 400;

/** The first menu is silent until later.js is in. @type {ReturnType<typeof import("./later.js").createSound>} */
let sound;
const playSound = (/** @type {string} */ name) => sound?.play(name);
const wakeSound = () => sound?.wake();
const link = createLink(fail);
const { send } = link;
const loop = createLoop(link);
/** @type {ReturnType<typeof import("./later.js").createDatabase>} */
let database;
/** @type {import("./boot/modules.js").LateModules | undefined} */
let lateModules;
const files = listenForFiles(send);
const workers = createWorkers(send);
const language = createLanguage(send, savedDocument("settings").language);

/** @param {unknown} error */
function fail(error) {
  loop.setFrames(false);
  sound?.setMusic(null);
  keepAwake(false);
  catchBack(false);
  const cause = lateModules?.failure() ?? error;
  showFailure(cause, link.isConnected() && !(cause instanceof StartFailure));
}

function interrupt() {
  loop.catchUp();
  send("interrupt"); // during loading it waits, behind any start that was asked for
}

function goBack() {
  loop.catchUp();
  send("back");
}

/** A page that Back has brought out of the cache heard nothing of what other tabs stored meanwhile. */
function lookAtStores() {
  link.sendNow("stored_elsewhere", "");
}

function state() {
  loop.catchUp();
  return link.ask("state") ?? { screen: byId("failure").hidden ? "menu" : "failed" };
}

const isOn = (/** @type {string} */ screen) => state().screen === screen;

/** @param {typeof import("./later.js")} later */
function wireReceivers(later) {
  const { createDatabase, createStage, createScenery, createSound, isPersistent, SCORES } = later;
  if (history.state === null) catchBack(false); // its first use is slow, and the wasm is still on its way
  sound = createSound();
  database = createDatabase(send);
  const stage = createStage(send, loop.wake, unpackBytes);
  loop.setDraw(stage.draw);
  const toRoom = later.createRoomReceivers(send, importPayload, unpackBytes);
  // Each is listed by name, because tsc would not notice an extra one that came in by a spread.
  link.receive({
    screen(description) {
      const hasChanged = showScreen(description);
      if (hasChanged) {
        withdrawDownloads();
        forgetAnnouncement();
      }
      raiseShields(hasChanged);
    },
    slot: stage.slot,
    look: setLook,
    language: language.choose,
    toast,
    announce,

    navigate,
    pressed: showPressed,
    catch_back: catchBack,

    views: stage.views,
    part: stage.part,
    figures: stage.figures,
    clock_ahead: stage.clockAhead,
    stack: stage.stack,
    live: stage.live,
    rim: stage.rim,
    previews: stage.previews,
    callout: stage.callout,
    impact: stage.impact,
    crumble: stage.crumble,
    sweep: stage.sweep,
    cheer: stage.cheer,
    surge: stage.surge,
    attack: stage.attack,
    scenery: createScenery(),

    frames: loop.setFrames,
    working: loop.setWorking,
    rest: loop.rest,

    start_worker: workers.start,
    to_worker: workers.tell,
    stop_worker: workers.stop,
    load_editor: () => importPayload("editor").catch(() => send("no_editor")),
    open_bot: (id) => keptInTab("open-bot", id),

    room_open: toRoom("open"),
    room_publish: toRoom("publish"),
    room_send: toRoom("send"),
    room_dial: toRoom("dial"),
    room_answer: toRoom("answer"),
    room_accept: toRoom("accept"),
    room_hang_up: toRoom("hangUp"),
    room_pace: toRoom("pace"),
    room_keep: (text) => keptInTab("room", text),
    room_close: toRoom("close"),

    sound: sound.play,
    music: (tune, pace, tension) => sound.setMusic(tune && { score: SCORES[tune], pace, tension }),
    volumes: sound.setVolumes,
    vibrate,
    awake: keepAwake,

    database: database.request,
    persist: (asks) => isPersistent(asks).then((isGranted) => send("persisted", isGranted)),
    copy: (text) => copyText(text).then((worked) => send("copied", worked)),
    share: (text) => shareText(text).then((worked) => worked || send("not_shared")),
    save_file: saveFile,
    save_picture: savePicture,
    share_picture: sharePicture,
    copy_picture: copyPicture,
    file_part: files.keepPart,
    save_parts: files.saveParts,
    pick_file: pickFile,
    read_large_file: files.readLargeFile,
    download_game: () => downloadGame().catch((error) => toast(error.message)),
    fetch_notices: () => notices().then((text) => send("notices", text)),
    show_link: showLink,
    forget_link: forgetLink,
  });
}

listenToControls((id, value) => {
  if (!link.isConnected()) anticipate(id, value);
  send("control", id, value, performance.now());
}, playSound);
listenToFields(send);
listenForLatePresses();
listenToKeys(link, playSound);
listenToPads(link, loop, wakeSound);
listenToPointers(link);
listenToHistory((fragment) => link.sendNow("link", fragment), goBack);

for (const gesture of ["keydown", "pointerup", "touchend", "mousedown"]) {
  addEventListener(gesture, wakeSound, { capture: true, passive: true });
}
addEventListener("blur", interrupt);
addEventListener("pagehide", interrupt);
document.addEventListener("visibilitychange", () => (document.hidden ? interrupt() : lookAtStores()));
addEventListener("pageshow", (event) => event.persisted && lookAtStores());
addEventListener("resize", () =>
  link.sendNow("resized", innerWidth, innerHeight, isTextField(document.activeElement)),
);
addEventListener("storage", (event) => link.sendNow("stored_elsewhere", event.key ?? ""));

async function start() {
  await language.begin();
  paintFirstMenu();
  loadFont();
  const starting = startPython(showProgress, wireReceivers);
  const [python, catalog] = await Promise.all([starting, language.load(starting)]);
  lateModules = python.lateModules;
  const storedKeys = store("keys") ?? "[]";
  if (lateModules.areNeededToStart(storedKeys)) await lateModules.loadOnArrival(() => true);
  const host = {
    site_url: siteUrl,
    lan_url: lanUrl,
    hosted: isHosted,
    relay: servedRelay,
    languages,
    ...deviceFacts(),
  };
  link.connect(python.handle, store, JSON.stringify(host), location.hash, ...catalog);
  language.followBrowser();
  // A first visit has no records for the menu to show.
  if (storedKeys.includes('"blockdrop:')) await database.hasAnswered(LONGEST_WAIT_FOR_RECORDS_MS);
  finishLoading();
  // The link may be waiting for late modules, and a program that opened it expects it to be open at `ready`.
  const isWaiting = () => isOn("working");
  if (isWaiting() && (await lateModules.loadOnArrival(isWaiting))) send("work", 0);
  performance.mark("blockdrop:ready");
  enableHosting();
  setTimeout(sound.prepare); // on the menu, or in the countdown of a game that a link has started
  // Never in a game, where it would make a frame late. They are then loaded when they are first needed.
  setTimeout(() => python.lateModules.loadOnArrival(() => isOn("menu")).catch(link.fail));
}

const ready = start();
ready.catch(fail);

Object.assign(window, { blockdrop: { ready, state } });
