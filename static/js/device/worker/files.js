// Holds the static files: a cache for each release.

const FILES_PREFIX = "muster-files-";
const FILES_CACHE = FILES_PREFIX + SITE.release;
const FILES_AT_ONCE = 3; // of a browser's six connections, so that pages are not kept waiting

const pagesOfThisRelease = new Set(); // the ids of the open pages that have said so

// Fetches those that are missing, and throws if one cannot be had.
async function holdFiles(cache) {
  const held = new Set((await cache.keys()).map((request) => new URL(request.url).pathname));
  const missing = SITE.files.filter((address) => !held.has(address));

  async function holdInTurn() {
    while (missing.length) await holdFile(cache, missing.pop());
  }
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, holdInTurn));
}

async function holdFile(cache, address) {
  const unchanged = SITE.hasHashedFiles && (await heldFile(address));
  const options = { cache: SITE.hasHashedFiles ? "default" : "no-cache" };
  const file = unchanged || (await fetchWithin(BACKGROUND_DEADLINE_MS, address, options));
  if (!file?.ok) throw new Error(`${address} could not be fetched.`);
  await cache.put(address, file);
}

// This release's, or else an older one's.
async function heldFile(address) {
  try {
    const current = await caches.match(address, { cacheName: FILES_CACHE, ignoreVary: true });
    return current ?? (await caches.match(address, { ignoreVary: true }));
  } catch {
    return undefined; // storage that fails must not keep a file from coming from the server
  }
}

// The server has only its own release's files, and a page that is still open may yet ask for an older one.
async function dropOlderFilesIfUnused() {
  const openPages = await clients.matchAll({ includeUncontrolled: true });
  if (!openPages.every((page) => pagesOfThisRelease.has(page.id))) return;
  if (registration.installing || registration.waiting) return; // one of the caches is a newer release's
  for (const name of await caches.keys()) {
    if (name.startsWith(FILES_PREFIX) && name !== FILES_CACHE) await caches.delete(name);
  }
}
