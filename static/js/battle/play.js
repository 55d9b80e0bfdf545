// One battle as this phone knows it: the server's taps, and after them its own that the server has not yet confirmed.
// The server's order is final, so when the two differ the log is played again.

import * as outbox from "../outbox.js";
import { battleAddress } from "./addresses.js";
import { Log } from "./engine/log.js";
import { atTheStart } from "./engine/state.js";

const NEVER_SENT_BY_A_PHONE = ["join", "share"]; // "share" is format 1's way to seal
const MOVES_THE_TURN_ON = ["draw", "next", "roll"];

export class Play {
  // `news` is what came with the page, which may be an older copy than the store's.
  constructor(rules, setup, store, news) {
    this.rules = rules;
    this.setup = setup;
    this.side = setup.side;
    this.store = store;
    this.confirmed = store.log();
    this.figures = store.read("heard")?.figures ?? {};
    this.unconfirmed = new Map(); // by id: { tap, order }
    this.hasRoom = true; // in the browser's storage, for every tap
    for (const own of store.ownTaps()) {
      if (own.tap.by === this.side) this.unconfirmed.set(own.tap.id, own);
    }
    if (news && news.taps.length >= this.confirmed.length) {
      this.confirmed = news.taps;
      this.figures = { ...this.figures, ...news.figures };
      store.saveLog(this.confirmed, 0);
    }
    this.replay();
  }

  get battle() {
    return this.log.state;
  }

  ownInOrder() {
    return [...this.unconfirmed.values()].sort((one, other) => one.order - other.order).map(({ tap }) => tap);
  }

  replay() {
    this.log = new Log(atTheStart(this.rules, this.setup.sides));
    this.log.sealedFigures = this.figures;
    for (const tap of this.confirmed) {
      this.log.add(tap);
      if (this.unconfirmed.has(tap.id)) this.drop(tap.id);
    }
    for (const tap of this.ownInOrder()) this.log.add(tap);
  }

  // Making taps

  // When a tap was begun. A fight takes a while to enter, and the other phone may enter it meanwhile.
  moment() {
    return { turn: this.battle.turn, phase: this.battle.phase, seen: this.confirmed.length };
  }

  // Gives the log's new entry, or the code of why the tap would do nothing. Such a tap is never queued.
  make(fields) {
    const tap = { id: outbox.newId(), by: this.side, ...this.moment(), ...fields };
    if (this.log.entries.length >= this.rules.most.taps) return { reason: "too-many" };
    if (JSON.stringify(tap).length > this.rules.most.tap_bytes) return { reason: "too-large" };
    const reason = this.log.whyIdle(tap);
    if (reason) return { reason };
    this.keepAndSend(tap);
    return { entry: this.log.add(tap) };
  }

  keepAndSend(tap) {
    const own = { tap, order: this.send(tap).order };
    this.unconfirmed.set(tap.id, own);
    if (!this.store.write(`tap.${tap.id}`, own)) this.hasRoom = false;
  }

  send(tap) {
    return outbox.add({
      id: tap.id,
      address: battleAddress(this.store.slug, "taps"),
      values: { tap: JSON.stringify(tap) },
      link: battleAddress(this.store.slug),
      countsOnceForGood: true,
    });
  }

  drop(tapId) {
    this.unconfirmed.delete(tapId);
    this.store.remove(`tap.${tapId}`);
  }

  // What Undo would take back, or undefined.
  lastOwnEntry() {
    return this.log.withinReach().reverse().find((entry) => this.canUndo(entry));
  }

  // To undo an old Next would skip every one after it, and so wind the battle back by whole turns.
  canUndo({ tap }) {
    if (MOVES_THE_TURN_ON.includes(tap.do) && this.lastMoveOn()?.tap !== tap) return false;
    return tap.by === this.side && !this.log.whyIdle({ do: "undo", by: this.side, target: tap.id });
  }

  lastMoveOn() {
    return this.log.withinReach().reverse().find(({ tap }) => MOVES_THE_TURN_ON.includes(tap.do));
  }

  // Hearing from the server

  // `known` is how many taps this phone had when it asked.
  hear({ start, taps, figures }, known) {
    const formerFigures = this.figures;
    this.figures = figures;
    this.log.sealedFigures = figures;
    this.store.writeCopy("heard", { figures, at: Date.now() });
    if (start < known) this.startAgainFrom(taps, formerFigures);
    else this.confirm(taps.slice(this.confirmed.length - start));
  }

  confirm(taps) {
    if (taps.length === 0) return;
    const from = this.confirmed.length;
    const areAsShown = taps.every((tap, place) => tap.id === this.log.entries[from + place]?.tap.id);
    const areAllNew = this.unconfirmed.size === 0;
    this.confirmed.push(...taps);
    this.store.saveLog(this.confirmed, from);
    if (areAsShown) taps.forEach((tap) => this.drop(tap.id));
    else if (areAllNew) taps.forEach((tap) => this.log.add(tap));
    else this.replay();
  }

  // The server has lost taps that it once had, as when a backup is restored. This phone sends its own again.
  startAgainFrom(taps, formerFigures) {
    const kept = new Set(taps.map((tap) => tap.id));
    const isOwn = (tap) => (tap.by ?? 0) === this.side && !NEVER_SENT_BY_A_PHONE.includes(tap.do);
    const lost = this.confirmed.filter((tap) => isOwn(tap) && !kept.has(tap.id));
    const later = this.ownInOrder();
    for (const tap of later) outbox.forget(tap.id);
    for (const tap of [...lost, ...later]) {
      this.keepAndSend({ ...tap, by: this.side, figures: formerFigures[tap.id] ?? tap.figures });
    }
    this.confirmed = taps;
    this.store.saveLog(taps, 0);
    this.replay();
  }

  // Hearing from another tab. `name` is of a key in the store.
  hearOfChange(name, value) {
    if (name.startsWith("tap.") && value) {
      this.unconfirmed.set(value.tap.id, value);
    } else if (name.startsWith("tap.")) {
      this.unconfirmed.delete(name.slice("tap.".length));
    } else if (name === "heard" && value) {
      this.figures = value.figures;
    }
  }

  catchUpWithStore() {
    const stored = this.store.log();
    if (stored.length > this.confirmed.length) this.confirmed = stored;
    this.replay();
  }
}
