// Keeps one version of the site, so that it opens at once and with no network.
//
// A running page has all that it needs in memory, so a new version can take over as soon as it is stored:
// the next visit gets it. Nothing here reloads a page or touches what players have saved.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PAGE = "index.html";

// Every project of one GitHub account shares an origin, and with it the cache storage.
const CACHE_PREFIX = `blockdrop ${scope} `;
const CACHE = CACHE_PREFIX + BUILD.version;

/**
 * The integrity check keeps a file that is cut short, or stale in a CDN, from being served for ever after.
 * @param {string} name
 */
async function store(name) {
  const get = (/** @type {string} */ url) => fetch(url, { cache: "no-cache", integrity: BUILD.files[name] });
  // The page was most likely opened as the folder, and asking for that again costs no second download. But
  // some hosts have no page for a folder.
  const response = await (name === PAGE ? get(scope).catch(() => get(scope + name)) : get(scope + name));
  await (await caches.open(CACHE)).put(scope + name, response);
}

/**
 * A browser may empty the cache and leave the worker, so nothing is taken to be there for good.
 * @param {string} name
 */
const stored = (name) => caches.match(scope + name, { cacheName: CACHE }).catch(() => undefined);

/** @param {string} name */
async function storeIfMissing(name) {
  if (!(await stored(name))) await store(name);
}

/** Fails only for want of the page. */
async function fill() {
  await storeIfMissing(PAGE);
  const neighbours = Object.keys(BUILD.files).filter((name) => name !== PAGE);
  await Promise.allSettled(neighbours.map(storeIfMissing));
}

async function install() {
  await fill();
  await worker.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} name
 * @param {Request} request
 */
async function answer(name, request) {
  const response = await stored(name);
  if (!response) return fetch(request);
  // A browser refuses to open a page from a response that came by a redirect. A copy doesn't carry that mark.
  return response.redirected ? new Response(response.body, response) : response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.split(/[?#]/)[0].replace(scope, "") || PAGE;
  if (request.method !== "GET" || !(name in BUILD.files)) return;
  const response = answer(name, request);
  event.respondWith(response);
  // It fails with no network, and when the site has a newer version, whose own worker will store it.
  if (name === PAGE) event.waitUntil(response.then(fill).catch(() => {}));
});
