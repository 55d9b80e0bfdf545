// Starts the service worker, and tells it when what it holds may be out of date. Every page loads this: keep it small.
// A page's own script can ask for a refresh with a "device:refresh" event on the document.

const PAUSE_AFTER_EDIT_MS = 2000; // so that a run of edits costs one refresh

const workers = navigator.serviceWorker; // there is none over plain HTTP, as at a laptop's Wi-Fi address
const { worker, release, heldCopy } = document.getElementById("device").dataset;
let editTimer = null;

// clearing.js sets this key.
function isWanted() {
  return !localStorage.getItem("device.forgotten");
}

async function refresh(visitorKeys) {
  clearTimeout(editTimer);
  editTimer = null;
  if (!isWanted()) return;
  workers.register(worker).catch(() => {}); // it does nothing twice, and the next refresh tries again
  const active = workers.controller ?? (await workers.ready).active;
  if (isWanted()) active.postMessage({ release, visitorKeys });
}

if (workers) {
  addEventListener("load", () => {
    // Only a page that has just come from the server can say who the visitor is now.
    refresh(heldCopy ? null : document.getElementById("outbox").dataset.visitorKeys.split(" "));
  });
  document.addEventListener("outbox:answer", () => {
    clearTimeout(editTimer);
    editTimer = setTimeout(refresh, PAUSE_AFTER_EDIT_MS);
  });
  document.addEventListener("device:refresh", () => refresh());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || editTimer) refresh(); // a phone that is put away stops its timers
  });
  addEventListener("online", () => refresh());
  workers.addEventListener("controllerchange", () => refresh());
}
