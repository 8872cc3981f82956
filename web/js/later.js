/**
 * What the first menu can do without. It is bundled apart, and unpacked while Python starts. So it has its own
 * copy of any module that it shares with main.js, and such a module must hold no state that both need.
 */

import "./draw/board-picture.js";
import "./draw/place-picture.js";
import "./draw/poster.js";

export { createScenery } from "./draw/scenery.js";
export { createStage } from "./draw/stage.js";
export { createRoomReceivers } from "./online/receivers.js";
export { createDatabase, isPersistent } from "./platform/database.js";
export { createSound } from "./sound/index.js";
export { SCORES } from "./sound/scores.js";
