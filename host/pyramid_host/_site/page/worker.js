// The service worker. It serves the site from a cache that holds one whole version, or does not exist.
// A new version takes over at once, but a page that is open has already loaded its own, and is left alone.

/** The build fills this in. A file's value is its digest. @type {{ version: string, files: Record<string, string> }} */
const RELEASE = { version: "", files: {} };

const worker = /** @type {any} */ (self);
const SCOPE = worker.registration.scope;
const PREFIX = `dice-pyramid ${SCOPE} `;
const CACHE = PREFIX + RELEASE.version;

/** @param {string} name @param {string} integrity */
async function fetched(name, integrity) {
  const response = await fetch(new URL(name, SCOPE), { integrity, cache: integrity ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return new Response(await response.blob(), response);
}

async function install() {
  const files = Object.entries({ ...RELEASE.files, ".": "" });
  const responses = await Promise.all(files.map(([name, integrity]) => fetched(name, integrity)));
  const page = await responses[responses.length - 1].clone().text();
  if (!page.includes(RELEASE.version)) throw new Error("The host still has another version's page");
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([name], index) => cache.put(new URL(name, SCOPE), responses[index])));
  await worker.skipWaiting();
}

/** The version before stays, for a page that was in the middle of loading. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(`${SCOPE}index.html`, SCOPE);
  const own = await caches.match(address, { cacheName: CACHE });
  return own ?? (address === SCOPE ? undefined : await caches.match(address)) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event.request)));
