// A battle's taps in order, and what has become of each. The twin of play/log.py.

import { applied, Skipped, skipUnless, withDefaults } from "./actions.js";
import { isOver, otherSide, scoreOf, SIDES } from "./state.js";

const ONCE_A_TURN = ["fight", "shoot", "cast"];

// Runs `action`, and gives the code of why it was skipped, or "".
function reasonSkipped(action) {
  try {
    action();
    return "";
  } catch (error) {
    if (error instanceof Skipped) return error.message;
    throw error;
  }
}

function actorsOf(tap) {
  return tap.do === "fight" ? tap.pieces : tap.pieces.slice(0, 1);
}

export class Log {
  constructor(start) {
    this.state = start;
    this.entries = [];
    this.byId = new Map();
    this.standing = [];
    this.disputed = new Set(); // the entries that have a rival
    this.hasTwoPhones = false;
    this.figuresAreShown = false;
    this.sealedFigures = {}; // by the id of their tap. The server sends them apart, to whoever may see them.
  }

  add(storedTap) {
    const tap = withDefaults(storedTap);
    const entry = { tap, before: this.state, status: "standing", reason: "", rival: null };
    const reason = reasonSkipped(() => this.take(entry));
    if (reason) Object.assign(entry, { status: "skipped", reason });
    this.entries.push(entry);
    this.byId.set(tap.id, entry);
    const allHaveEnded = this.state.ended_by.length >= (this.hasTwoPhones ? SIDES.length : 1);
    if (allHaveEnded && this.hasSeals()) this.figuresAreShown = true;
    return entry;
  }

  // Why this tap would do nothing, or "". One that has a rival does something: it asks which to keep.
  whyIdle(storedTap) {
    const tap = withDefaults(storedTap);
    return reasonSkipped(() => {
      if (tap.do === "undo") return this.entryToUndo(tap);
      if (tap.do === "keep") return this.entryToKeep(tap);
      this.checkSealing(tap);
      return this.rivalOf(tap) ?? applied(this.state, tap);
    });
  }

  take(entry) {
    const { tap } = entry;
    if (tap.do === "join") {
      this.hasTwoPhones = true;
    } else if (tap.do === "undo") {
      this.takeBack(this.entryToUndo(tap));
    } else if (tap.do === "keep") {
      this.keep(this.entryToKeep(tap), tap.amount);
    } else {
      this.checkSealing(tap);
      entry.rival = this.rivalOf(tap);
      if (entry.rival) this.disputed.add(entry);
      skipUnless(!entry.rival, "twice");
      this.play(entry);
    }
  }

  play(entry) {
    entry.before = this.state;
    entry.reason = reasonSkipped(() => (this.state = applied(this.state, entry.tap)));
    entry.status = entry.reason ? "skipped" : "standing";
    if (!entry.reason) this.standing.push(entry);
  }

  withinReach() {
    return this.standing.slice(-this.state.rules.most.undo_reach);
  }

  takeBack(entry) {
    const [_entry, ...later] = this.standing.splice(this.standing.lastIndexOf(entry));
    entry.status = "undone";
    this.state = entry.before;
    for (const each of later) this.play(each);
  }

  entryToUndo(tap) {
    const entry = this.byId.get(tap.target);
    skipUnless(entry?.status === "standing" && entry.tap.by === tap.by, "already");
    this.checkSealing(entry.tap);
    skipUnless(this.withinReach().includes(entry), "too-far-back");
    return entry;
  }

  checkSealing(tap) {
    if (tap.do !== "seal") return;
    skipUnless(!this.figuresAreShown, "shown");
    skipUnless(!this.hasTwoPhones || tap.side === tap.by, "not-yours");
  }

  // The same fight, shot or spell, entered on both phones

  rivalOf(tap) {
    if (!ONCE_A_TURN.includes(tap.do) || !this.hasTwoPhones) return null;
    const isRival = ({ tap: other, status }) => {
      const isAlike = other.do === tap.do && other.turn === tap.turn && other.by === otherSide(tap.by);
      return isAlike && status === "standing" && actorsOf(other).some((key) => actorsOf(tap).includes(key));
    };
    return this.entries.slice(tap.seen).find(isRival) ?? null;
  }

  entryToKeep(tap) {
    const later = this.byId.get(tap.target);
    skipUnless(later?.rival, "already");
    const takesRivalBack = tap.amount && later.rival.status === "standing";
    skipUnless(!takesRivalBack || this.withinReach().includes(later.rival), "too-far-back");
    return later;
  }

  keep(later, keepsTheLater) {
    if (keepsTheLater) {
      if (later.rival.status === "standing") this.takeBack(later.rival);
      this.play(later);
    }
    later.rival = null;
    this.disputed.delete(later);
  }

  // The score

  hasSeals() {
    return Object.keys(this.state.seals).length > 0;
  }

  // Empty if this side has sealed none, or if this phone has not been sent them.
  figuresOf(side) {
    const tapId = this.state.seals[side];
    return tapId ? (this.sealedFigures[tapId] ?? this.byId.get(tapId).tap.figures) : [];
  }

  shownFigures(side) {
    const isOfFormat1 = this.byId.get(this.state.seals[side])?.tap.do === "share";
    return this.figuresAreShown || isOfFormat1 ? this.figuresOf(side) : [];
  }

  score(side) {
    return scoreOf(this.state, side, this.shownFigures(side));
  }

  // Ended, and with every sealed figure in the score.
  isFinished() {
    const hasArrived = (side) => this.figuresOf(side).length > 0;
    const isCounted = (side) => !(side in this.state.seals) || (this.figuresAreShown && hasArrived(side));
    return isOver(this.state) && SIDES.every(isCounted);
  }
}
