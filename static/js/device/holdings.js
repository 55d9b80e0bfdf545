// Reads what the worker holds. worker/pages.js writes it, and says what an entry is.

const PAGES_CACHE = "muster-pages";
const RECORD_ADDRESS = "/device/record";

export async function storedAt(address) {
  try {
    return await caches.match(address, { cacheName: PAGES_CACHE });
  } catch {
    return undefined; // over plain HTTP there are no caches
  }
}

export async function heldEntries() {
  const record = await storedAt(RECORD_ADDRESS);
  return record ? (await record.json()).entries : [];
}
