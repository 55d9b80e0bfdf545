// Keeps battles in the browser, so that one opens with no server as it was last shown. Under a battle's prefix:
//
//   setup     { owner, setup, openedAt }, with the two sides
//   heard     { figures, at }, of the server's last answer
//   log.N     the server's taps, a hundred to a key, so that a late tap costs no more than the first
//   rounds    the formations and ground of its fights, for their next round
//   noted     the ids of the skipped taps that the player has been told of
//   tap.ID    { tap, order }, made on this phone and not yet seen in the server's log

import { isForgotten } from "../device/clearing.js";
import * as outbox from "../outbox.js";
import { visitorKeys } from "../requests.js";
import { battleAddress } from "./addresses.js";

const PREFIX = "muster.battle.";
const TAPS_TO_A_KEY = 100;
const BATTLES_KEPT = 10; // besides those with something still to send
const UNTIL_THE_NEXT_PAGE_MS = 60_000; // the battle's own page sends it

function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return []; // the browser forbids storage
  }
}

export class Store {
  constructor(slug) {
    this.slug = slug;
    this.beginningId = `begun-${slug}`; // of the outbox's command that tells the server of it
    this.prefix = `${PREFIX}${slug}.`;
  }

  static all() {
    const setupKeys = storedKeys(PREFIX).filter((key) => key.endsWith(".setup"));
    return setupKeys.map((key) => new Store(key.slice(PREFIX.length, -".setup".length)));
  }

  // The server has all that the older ones hold.
  static dropOldest() {
    const spare = Store.all().filter((store) => !store.isOnlyHere() && store.ownTaps().length === 0);
    const openedAt = new Map(spare.map((store) => [store, store.read("setup").openedAt]));
    spare.sort((one, other) => openedAt.get(other) - openedAt.get(one));
    for (const store of spare.slice(BATTLES_KEPT)) store.clear();
  }

  read(name) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  // Gives whether there was room.
  write(name, value) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  // For a copy of what the server has, which a forgotten device does not keep.
  writeCopy(name, value) {
    try {
      return !isForgotten() && this.write(name, value);
    } catch {
      return false;
    }
  }

  remove(name) {
    if (this.read(name) !== null) localStorage.removeItem(this.prefix + name);
  }

  clear() {
    for (const key of storedKeys(this.prefix)) localStorage.removeItem(key);
  }

  // Null unless it is this visitor's.
  setup() {
    const stored = this.read("setup");
    return stored && visitorKeys().includes(stored.owner) ? stored.setup : null;
  }

  saveSetup(setup) {
    return this.writeCopy("setup", { owner: visitorKeys()[0], setup, openedAt: Date.now() });
  }

  // Whether it was begun on this phone, and the server has not yet taken it.
  isOnlyHere() {
    return outbox.isStored(this.beginningId);
  }

  log() {
    const taps = [];
    for (let part = 0; taps.length === part * TAPS_TO_A_KEY; part++) taps.push(...(this.read(`log.${part}`) ?? []));
    return taps;
  }

  // Those before `from` are stored already.
  saveLog(taps, from) {
    for (let part = Math.floor(from / TAPS_TO_A_KEY); part * TAPS_TO_A_KEY <= taps.length; part++) {
      this.writeCopy(`log.${part}`, taps.slice(part * TAPS_TO_A_KEY, (part + 1) * TAPS_TO_A_KEY));
    }
  }

  ownTaps() {
    return storedKeys(`${this.prefix}tap.`).map((key) => this.read(key.slice(this.prefix.length)));
  }
}

// Opens a battle with no server, and queues the post to `address` that will tell it. Gives whether there was room.
export function beginOnThisDevice(store, setup, address, values = {}) {
  if (!store.saveSetup(setup)) return false;
  const link = battleAddress(store.slug);
  outbox.add({ id: store.beginningId, address, values, link, countsOnceForGood: true }, UNTIL_THE_NEXT_PAGE_MS);
  location.assign(link);
  return true;
}
