// Counts what has not been sent, and clears all that Muster keeps in this browser. It needs no service worker.

const OWN_PREFIX = "muster"; // of every key and every cache
const COMMAND_PREFIX = "muster.outbox.";
const OLD_TAPS_KEY = /^muster \/battles\/[^/]+\/tap\/$/; // an earlier release kept a battle's taps in one array
const FORGOTTEN_KEY = "device.forgotten"; // without the prefix, so that it outlasts a clearing. start.js reads it.

function ownKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(OWN_PREFIX));
  } catch {
    return []; // the browser forbids storage
  }
}

function unsentUnder(key) {
  if (key.startsWith(COMMAND_PREFIX)) return 1;
  if (!OLD_TAPS_KEY.test(key)) return 0;
  try {
    return JSON.parse(localStorage.getItem(key)).length ?? 0;
  } catch {
    return 0;
  }
}

// Whoever's they are, since a clearing takes them all.
export function countUnsent() {
  return ownKeys().reduce((count, key) => count + unsentUnder(key), 0);
}

async function clearCaches() {
  try {
    const names = (await caches.keys()).filter((name) => name.startsWith(OWN_PREFIX));
    await Promise.all(names.map((name) => caches.delete(name)));
  } catch {
    // Over plain HTTP there are no caches.
  }
}

function clearDrafts() {
  try {
    sessionStorage.clear();
  } catch {
    // The browser forbids storage.
  }
}

export async function clearDevice() {
  // This page's outbox hears only of other tabs' changes, and would go on sending, or take a lost command for saved.
  document.getElementById("left-behind").hidden = true;
  for (const key of ownKeys()) {
    localStorage.removeItem(key);
    dispatchEvent(new StorageEvent("storage", { key, newValue: null }));
  }
  clearDrafts();
  await clearCaches();
}

export function isForgotten() {
  return localStorage.getItem(FORGOTTEN_KEY) !== null;
}

// Clears it, and keeps it empty until `holdAgain`.
export async function forgetDevice() {
  await clearDevice(); // first, since a full store has no room for the key
  localStorage.setItem(FORGOTTEN_KEY, "true");
  await clearCaches();
  removeWorker(); // not awaited: it queues behind the browser's check for a new worker, which a network can hang
}

async function removeWorker() {
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.unregister();
  if (isForgotten()) await clearCaches(); // of a worker that was being installed
}

export function holdAgain() {
  localStorage.removeItem(FORGOTTEN_KEY);
  document.dispatchEvent(new Event("device:refresh"));
}
