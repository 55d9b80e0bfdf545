// A tap in words, for the log and for the message that follows it.
import { ROLL_OFFS } from "./engine/actions.js";
import { firstSide, pieceKey, spellOf, statusOf } from "./engine/state.js";
import { _, allOf, inPoints, labelled, ngettext } from "./text.js";

export function whySkipped(reason, tap) {
  const reasons = {
    gone: _("It had already left the battle."),
    already: _("It was so already."),
    "no-mana": _("There was not enough mana left."),
    full: _("The battle cannot hold any more of these."),
    "spell-ended": _("That spell had already ended."),
    used: _("That item had already been used."),
    over: _("The battle was over."),
    "moved-on": _("The battle had already moved on from that phase."),
    twice: _("The same thing was entered on the other phone."),
    "too-far-back": _("That step is too far back to undo."),
    shown: _("The sealed figures have been shown."),
    "not-yours": _("Only the other player can do that."),
    "too-many": _("The battle has as many steps as it can hold."),
    "too-large": _("It has too many dice to store."),
  };
  const woundsTheDead = reason === "already" && tap.do === "wound" && tap.amount > 0;
  return reasons[woundsTheDead ? "gone" : reason] ?? _("It did not fit the battle as it stood.");
}

export function statusLabel(status) {
  return { destroyed: _("Destroyed"), broken: _("Broken"), unsteady: _("Unsteady") }[status];
}

export function phaseLabel(battle, key = battle.phase) {
  return battle.rules.phases.find((phase) => phase.key === key)?.label ?? "";
}

// When its phone made it. For a skipped tap that is not where the battle stood by then.
export function momentOf(tap, battle) {
  return { turn: tap.turn || battle.turn, phase: phaseLabel(battle, tap.phase ?? battle.phase) };
}

const sideName = (battle, side) => battle.sides[side].name;
const pieceName = (battle, key) => battle.pieces[key]?.name ?? _("A unit");
const unitOf = (tap, battle) => pieceName(battle, pieceKey(tap.side, tap.unit));

function toldWounds(unit, count) {
  if (count < 0) {
    return ngettext("%(unit)s gained %(count)s wound.", "%(unit)s gained %(count)s wounds.", -count, { unit });
  }
  return ngettext("%(unit)s lost %(count)s wound.", "%(unit)s lost %(count)s wounds.", count, { unit });
}

function toldMana(unit, count) {
  if (count < 0) return _("%(unit)s: %(count)s mana back.", { unit, count: -count });
  return _("%(unit)s: %(count)s mana spent.", { unit, count });
}

// What a list of changes does to the pieces as they stand, as in "Boys: 9 wounds. Unsteady."
export function toldChanges(battle, changes) {
  return changes.flatMap(({ piece: key, wounds = 0, mana = 0, broken = false }) => {
    const piece = battle.pieces[key];
    if (!piece) return [];

    const after = statusOf({ ...piece, wounds_left: Math.max(piece.wounds_left - wounds, 0), is_broken: broken });
    const hasNewStatus = after && after !== statusOf(piece);
    const parts = [mana && toldMana(piece.name, mana), wounds && toldWounds(piece.name, wounds)];
    if (hasNewStatus) parts.push(`${wounds ? statusLabel(after) : labelled(piece.name, statusLabel(after))}.`);
    return parts.filter(Boolean);
  });
}

function toldFight(tap, battle) {
  const namesOn = (side) =>
    tap.pieces.filter((key) => battle.pieces[key]?.side === side).map((key) => pieceName(battle, key));
  return _("Fight: %(one)s against %(other)s.", { one: allOf(namesOn(0)), other: allOf(namesOn(1)) });
}

function toldShot({ pieces: [shooter, ...targets] }, battle) {
  const target = allOf(targets.map((key) => pieceName(battle, key)));
  return _("%(unit)s shot at %(target)s.", { unit: pieceName(battle, shooter), target });
}

function markerName(battle, id) {
  const marker = battle.markers.get(id);
  return marker ? spellOf(battle, marker.side, marker.spell).name : _("A spell");
}

// The unit that acts and what it does it with.
const deed = (tap, battle) => ({ unit: pieceName(battle, tap.pieces[0]), name: tap.name });

export function toldRollOff({ which, figures: [own, enemy] }, battle) {
  if (ROLL_OFFS[which] === "dispute") {
    return own <= 3
      ? _("Tiebreaker: a %(die)s, so the first reading holds.", { die: own })
      : _("Tiebreaker: a %(die)s, so the second reading holds.", { die: own });
  }
  const values = { army: sideName(battle, own > enemy ? 0 : 1), high: Math.max(own, enemy), low: Math.min(own, enemy) };
  return ROLL_OFFS[which] === "sides"
    ? _("%(army)s won the roll for sides, %(high)s to %(low)s.", values)
    : _("%(army)s won the roll for first deployment, %(high)s to %(low)s.", values);
}

export function toldInitiative(figures, battle) {
  const first = firstSide(figures);
  const values = { army: sideName(battle, first), high: figures[first], low: figures[1 - first] };
  return values.high === values.low
    ? _("%(army)s won the initiative on a roll-off: both drew %(high)s.", values)
    : _("%(army)s won the initiative, %(high)s to %(low)s.", values);
}

function toldEndRoll({ amount: die }, battle) {
  return die <= battle.rules.ends_on[battle.turn]
    ? _("Rolled a %(die)s: the battle ends.", { die })
    : _("Rolled a %(die)s: the battle goes on.", { die });
}

function toldClaim(tap, battle) {
  const name = battle.objectives.get(tap.unit)?.name ?? "";
  if (!tap.amount) return _("Nobody holds %(name)s.", { name });
  return _("%(army)s holds %(name)s.", { army: sideName(battle, tap.side), name });
}

// Each takes the tap and the battle as it stood before the tap.
const TELLERS = {
  wound: (tap, battle) => toldChanges(battle, [{ piece: pieceKey(tap.side, tap.unit), wounds: tap.amount }]).join(" "),
  mana: (tap, battle) => toldMana(unitOf(tap, battle), tap.amount),
  broken: (tap, battle) =>
    tap.amount
      ? _("%(unit)s broke and left the table.", { unit: unitOf(tap, battle) })
      : _("%(unit)s came back to the table.", { unit: unitOf(tap, battle) }),
  use: (tap, battle) =>
    tap.amount
      ? _("%(unit)s used an item.", { unit: unitOf(tap, battle) })
      : _("%(unit)s got an item back.", { unit: unitOf(tap, battle) }),
  stats: (tap, battle) => _("Figures entered for %(unit)s.", { unit: unitOf(tap, battle) }),
  enemy: (tap) => _("Added %(unit)s, %(points)s.", { unit: tap.name, points: inPoints(tap.figures[0]) }),
  correct: (tap) => _("Corrected %(unit)s.", { unit: tap.name }),
  remove: (tap, battle) => _("Removed %(unit)s.", { unit: pieceName(battle, pieceKey(1, tap.unit)) }),

  fight: toldFight,
  shoot: toldShot,
  cast: (tap, battle) =>
    tap.failed
      ? _("%(unit)s failed to cast %(name)s.", deed(tap, battle))
      : _("%(unit)s cast %(name)s.", deed(tap, battle)),
  dispel: (tap, battle) =>
    tap.failed
      ? _("%(unit)s failed to dispel %(name)s.", deed(tap, battle))
      : _("%(unit)s dispelled %(name)s.", deed(tap, battle)),
  cancel: (tap, battle) => _("%(name)s ended.", { name: markerName(battle, tap.target) }),
  drink: (tap, battle) => _("%(unit)s drank: %(name)s.", deed(tap, battle)),
  test: (tap, battle) =>
    tap.failed
      ? _("%(unit)s failed a test: %(name)s.", deed(tap, battle))
      : _("%(unit)s passed a test: %(name)s.", deed(tap, battle)),

  terrain: () => _("Rolled for terrain."),
  "roll-off": toldRollOff,
  objective: (tap) => _("Objective: %(name)s, worth %(points)s.", { name: tap.name, points: inPoints(tap.figures[0]) }),
  claim: toldClaim,
  drop: (tap, battle) => _("Removed the objective %(name)s.", { name: battle.objectives.get(tap.unit)?.name ?? "" }),
  seal: (tap, battle) => _("%(army)s sealed its figures for the quarters.", { army: sideName(battle, tap.side) }),
  hold: (tap, battle) =>
    tap.amount ? _("%(army)s holds a quarter.", { army: sideName(battle, tap.side) }) : _("Nobody holds that quarter."),

  draw: (tap, battle) => toldInitiative(tap.figures, battle),
  roll: toldEndRoll,
  next: (tap, battle) => _("Turn %(turn)s, %(phase)s: done.", momentOf(tap, battle)),
  end: () => _("Ended the battle."),
  keep: () => _("Chose which of two entries to keep."),
  join: () => _("A second phone joined."),
  share: (tap, battle) => _("%(army)s shared out its figures for the quarters.", { army: sideName(battle, tap.side) }),
};

export function told(play, { tap, before }) {
  if (tap.do === "undo") {
    const undone = play.log.byId.get(tap.target);
    return undone ? _("Undone: %(step)s", { step: told(play, undone) }) : _("An undo.");
  }
  const headline = TELLERS[tap.do]?.(tap, before) || _("A step.");
  return [headline, ...toldChanges(before, tap.changes ?? [])].join(" ");
}
