// What the rest of the page needs from its own file: Python, the font, the languages, the notices and the address.

export { StartFailure } from "./failures.js";
export { downloadGame, enableHosting, isHosted, lanUrl, servedRelay, siteUrl } from "./hosting.js";
export { createLanguage, languages } from "./languages.js";
export { loadFont, notices, unpackBytes } from "./payloads.js";
export { importPayload, startPython } from "./python.js";
export { createWorkers } from "./workers.js";
