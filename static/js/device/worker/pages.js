// Holds one owner's pages, and the record of them. ../holdings.js reads both too.
//
// The record is { owner, entries, fallbacks }. Its entries are those of the server's list that have been fetched, each
// with `checkedAt`, the last time at which its copy was known to be up to date.

const PAGES_CACHE = "muster-pages";
const RECORD_ADDRESS = "/device/record";
const EMPTY_RECORD = { owner: null, entries: [], fallbacks: [] };

// Unlike caches.open, this makes no cache on a device that has been told to forget.
function storedAt(address) {
  return caches.match(address, { cacheName: PAGES_CACHE }).catch(() => undefined);
}

async function readRecord() {
  const stored = await storedAt(RECORD_ADDRESS);
  return stored ? stored.json() : EMPTY_RECORD;
}

function writeRecord(cache, record) {
  return cache.put(RECORD_ADDRESS, new Response(JSON.stringify(record)));
}

async function holdCopy(cache, address, reply) {
  const headers = new Headers(reply.headers);
  // The body is unpacked by now, and the copy answers whatever cookies its request has.
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  await cache.put(address, new Response(await reply.blob(), { headers }));
}

// Its Muster-Held-At header tells a script that this is a copy, and from when, in milliseconds since 1970.
async function heldCopy(entry, status = 200) {
  const copy = entry && (await storedAt(entry.address));
  if (!copy) return undefined;
  const headers = new Headers(copy.headers);
  headers.set("Muster-Held-At", entry.checkedAt);
  return new Response(await copy.blob(), { status, headers });
}

function entryAt(record, address) {
  return record.entries.find((entry) => entry.address === address);
}

// An account has its guest's key too, so signing in loses nothing.
function isAnotherOwners(record, visitorKeys) {
  return record.owner !== null && !visitorKeys.includes(record.owner);
}
