// The service worker: keeps one whole version of the site, for use with no network.

/** @type {{version: string, files: Record<string, string>}} each file's address and its integrity hash */
const { version, files } = JSON.parse("BUILD");
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
// Other sites may share this origin, as all of one account's GitHub Pages do.
const PREFIX = `how-machines-learn ${scope} `;
const PATIENCE = 4000;

worker.addEventListener("install", (/** @type {any} */ event) => {
  // addAll keeps every file or none, and the hashes refuse a file that belongs to another deployment.
  const requests = Object.entries(files).map(
    ([file, integrity]) => new Request(file, { integrity, cache: "no-cache" }),
  );
  event.waitUntil(
    caches
      .open(PREFIX + version)
      .then((cache) => cache.addAll(requests))
      .then(() => worker.skipWaiting()),
  );
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(dropOldVersions().then(() => worker.clients.claim()));
});

/** The newest whole version before this one stays, for pages that are still open on it. */
async function dropOldVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + version);
  let spared = false;
  for (const cacheName of others.reverse()) {
    if (!spared && (await caches.match("index.html", { cacheName }))) spared = true;
    else await caches.delete(cacheName);
  }
}

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].replace(scope, "");
  if (path === "" || path === "index.html") event.respondWith(page(request));
  else if (path.startsWith("assets/") && request.cache !== "reload") {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  }
});

/**
 * The page names every other file by its hash, so whichever version of it is served, the rest match.
 * @param {Request} request
 */
async function page(request) {
  const kept = await caches.match("index.html", { cacheName: PREFIX + version });
  if (!kept) return fetch(request);
  // Past the HTTP cache, whose page might be of a deployment that is neither kept nor still on the host.
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.ok ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}
