// The service worker, joined up. Its scripts share one scope, since not every browser lets a worker import modules.
// SITE comes from `worker` in armybuilder/device/views.py.

// A release whose files cannot all be had is not installed, and the one before it stays.
addEventListener("install", (event) => {
  event.waitUntil(caches.open(FILES_CACHE).then(holdFiles).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  if (isForTheWorker(event.request)) event.respondWith(answer(event.request));
});

// The only message is a page's request for a refresh, from ../start.js. The answer says that it is over.
addEventListener("message", (event) => event.waitUntil(refreshFor(event.source, event.data)));

async function refreshFor(page, { release, visitorKeys }) {
  // A page that was still loading when this worker began has missed its first claim.
  clients.claim().catch(() => {}); // it fails if a newer worker has taken over
  if (release === SITE.release) pagesOfThisRelease.add(page.id);
  // This does not wait for the list, which may never come.
  if (visitorKeys && isAnotherOwners(await readRecord(), visitorKeys)) await caches.delete(PAGES_CACHE);
  await refreshInTurn();
  page.postMessage("refreshed");
}
