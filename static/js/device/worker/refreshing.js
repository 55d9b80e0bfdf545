// Brings what is held into line with the server's list, which armybuilder/device/listing.py writes.

let lastInLine = Promise.resolve();
let latestAsking = 0;

// One refresh runs at a time, and only the latest waits behind it.
async function refreshInTurn() {
  // These are opened at the asking. If the player clears the device meanwhile, what is put in them goes nowhere.
  const pagesCache = await caches.open(PAGES_CACHE);
  const filesCache = await caches.open(FILES_CACHE);
  const thisAsking = ++latestAsking;
  lastInLine = lastInLine
    .then(() => thisAsking === latestAsking && refresh(pagesCache, filesCache))
    .catch((error) => console.warn(error)); // no server, or no room: the next refresh goes on from here
  return lastInLine;
}

async function refresh(pagesCache, filesCache) {
  const reply = await fetchWithin(BACKGROUND_DEADLINE_MS, SITE.listAddress, { cache: "no-store" });
  if (!reply?.ok) return;
  const list = await noted(reply).json();
  const record = await dropUnlisted(pagesCache, list);

  // A newer release's pages need its files, so they are left to its own worker.
  if (list.release !== SITE.release) return registration.update();

  await holdFiles(filesCache);
  for (const entry of list.entries) {
    if (entryAt(record, entry.address)?.version !== entry.version) await holdEntry(pagesCache, record, entry);
  }
  const isUpToDate = record.entries.every((entry) => entry.version === entryAt(list, entry.address).version);
  if (isUpToDate) await dropOlderFilesIfUnused();
}

// Gives the record of what is left.
async function dropUnlisted(cache, list) {
  const former = await readRecord();
  const kept = isAnotherOwners(former, list.visitorKeys) ? EMPTY_RECORD : former;
  const record = { owner: list.visitorKeys[0], entries: [], fallbacks: list.fallbacks };
  for (const listed of list.entries) {
    const held = entryAt(kept, listed.address);
    if (held) record.entries.push(held.version === listed.version ? checkedNow(listed) : held);
  }
  await writeRecord(cache, record);

  for (const request of await cache.keys()) {
    const { pathname, search } = new URL(request.url);
    if (pathname !== RECORD_ADDRESS && !entryAt(record, pathname + search)) await cache.delete(request);
  }
  return record;
}

async function holdEntry(cache, record, entry) {
  // A redirect could lead to a page that must not be held, such as the one for signing in.
  const options = {
    headers: {
      [SITE.heldCopyHeader]: "true",
    },
    cache: "no-store",
    redirect: "manual",
  };
  const reply = await fetchWithin(BACKGROUND_DEADLINE_MS, entry.source, options);
  if (!reply) throw new Error(`${entry.source} could not be fetched.`);
  if (!reply.ok) return; // one page's fault holds up no other, and its older copy is better than none

  await holdCopy(cache, entry.address, reply);
  const others = record.entries.filter((held) => held.address !== entry.address);
  record.entries = [...others, checkedNow(entry)];
  await writeRecord(cache, record);
}

function checkedNow(entry) {
  return { ...entry, checkedAt: Date.now() };
}
