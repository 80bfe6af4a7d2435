/** Keeps the whole site for use offline. The build puts FILES and VERSION before this script. */

/** @type {any} */
const scope = self;
/** Each file's address, with its hash for subresource integrity. @type {Record<string, string>} */
const files = scope.FILES;
// Other sites may share the host, and so its caches.
const prefix = `knobel ${scope.registration.scope} `;
const cacheName = prefix + scope.VERSION;
const pageUrl = new URL("./", scope.location).href;

async function install() {
  const cache = await caches.open(cacheName);
  const keep = async (/** @type {[string, string]} */ [url, integrity]) => {
    // An asset's name changes with its content. A host in the middle of an update fails the hash,
    // and the browser then tries again at a later visit.
    const isAsset = url.startsWith("assets/");
    const kept = isAsset ? await caches.match(url) : undefined;
    const options = {
      integrity,
      cache: /** @type {RequestCache} */ (isAsset ? "default" : "reload"),
    };
    await cache.put(url, kept ?? (await fetch(url, options)));
  };
  try {
    await Promise.all(Object.entries(files).map(keep));
  } catch (error) {
    await caches.delete(cacheName);
    throw error;
  }
  await scope.skipWaiting();
}

/** The version before this one stays, for tabs that still run it. */
async function activate() {
  const older = (await caches.keys()).filter((it) => it.startsWith(prefix) && it !== cacheName);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = request.url.split(/[?#]/)[0];
  const wanted = url === `${pageUrl}index.html` ? pageUrl : url;
  const isAsset = url.startsWith(`${pageUrl}assets/`);
  return (await caches.match(wanted, isAsset ? {} : { cacheName })) ?? fetch(request);
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
scope.onfetch = (/** @type {any} */ event) => event.respondWith(respond(event.request));

export {};
