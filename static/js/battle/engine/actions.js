// What each tap does to a battle. The twin of play/actions.py, and play/taps.py says what a tap holds.

import { cardsLeft, ENEMY, followingPhase, isInPlay, isOver, keysOf, needsEndRoll, pieceKey, SIDES } from "./state.js";

export const ROLL_OFFS = ["sides", "deployment", "dispute"];

// The server leaves these out of what it stores.
const TAP_DEFAULTS = {
  by: 0,
  turn: 0,
  phase: null,
  seen: 0,
  side: 0,
  unit: 0,
  which: 0,
  amount: 0,
  name: "",
  figures: [],
  stats: {},
  target: null,
  pieces: [],
  changes: [],
  marker: null,
  failed: false,
  terrain: [],
};
const MARKER_DEFAULTS = { side: 0, piece: null, lasts: "lasting", die: 0 };
const ROLL_DEFAULTS = { piece: null, needed: 0, dice: "", result: 0 };
const FEATURE_DEFAULTS = { details: [], route: [], edges: [] };

// A tap that does not apply to the battle as it stands. Its message is a code.
export class Skipped extends Error {}

export function withDefaults(tap) {
  const rolls = (tap.rolls ?? []).map((roll) => ({ ...ROLL_DEFAULTS, ...roll }));
  return { ...TAP_DEFAULTS, ...tap, rolls };
}

// The battle after the tap. Throws Skipped.
export function applied(battle, tap) {
  return ACTIONS[tap.do](battle, tap);
}

export function skipUnless(holds, reason) {
  if (!holds) throw new Skipped(reason);
}

function without(object, unwanted) {
  return Object.fromEntries(Object.entries(object).filter(([key]) => key !== String(unwanted)));
}

function keeping(map, isKept) {
  return new Map([...map].filter(([key, value]) => isKept(value, key)));
}

function differ(one, other) {
  return JSON.stringify(one) !== JSON.stringify(other);
}

function isADie(number) {
  return number >= 1 && number <= 6;
}

// One piece

function pieceAt(battle, key) {
  skipUnless(key in battle.pieces, "gone");
  return battle.pieces[key];
}

function withPiece(battle, key, piece) {
  return { ...battle, pieces: { ...battle.pieces, [key]: piece } };
}

function wounded(piece, wounds) {
  return { ...piece, wounds_left: Math.min(Math.max(piece.wounds_left - wounds, 0), piece.most_wounds) };
}

function withManaSpent(piece, mana) {
  skipUnless(piece.mana !== null && piece.mana >= mana, "no-mana");
  return { ...piece, mana: piece.mana - mana };
}

function changingAPiece(change) {
  return (battle, tap) => {
    const key = pieceKey(tap.side, tap.unit);
    const after = change(pieceAt(battle, key), tap);
    skipUnless(differ(after, battle.pieces[key]), "already");
    return withPiece(battle, key, after);
  };
}

function tickScrollOrPotion(piece, tap) {
  skipUnless(tap.which < piece.one_use, "invalid");
  skipUnless(piece.used.includes(tap.which) !== Boolean(tap.amount), "already");
  const others = piece.used.filter((place) => place !== tap.which);
  return { ...piece, used: tap.amount ? [...others, tap.which] : others };
}

// Typed-in enemies

function typedIn(battle, tap) {
  skipUnless(battle.sides[ENEMY].is_typed_in && tap.figures.length === 2, "invalid");
  const [points, wounds] = tap.figures;
  skipUnless(wounds >= 1 && wounds <= battle.rules.most.wounds, "invalid");
  return {
    side: ENEMY,
    name: tap.name,
    points,
    wounds,
    wounds_left: wounds,
    most_wounds: wounds,
    unsteady_at: tap.amount ? 0 : Math.floor(wounds / 2),
    mana: null,
    one_use: 0,
    used: [],
    is_broken: false,
    stats: {},
  };
}

function addEnemyUnit(battle, tap) {
  const count = keysOf(battle, ENEMY).length;
  skipUnless(count < battle.rules.most.units, "full");
  const key = pieceKey(ENEMY, tap.unit || count);
  skipUnless(!(key in battle.pieces), "already");
  const name = tap.name || battle.rules.unnamed_enemy.replace("%(number)s", count + 1);
  return withPiece(battle, key, { ...typedIn(battle, tap), name });
}

function correctEnemyUnit(battle, tap) {
  const key = pieceKey(ENEMY, tap.unit);
  const before = pieceAt(battle, key);
  const after = {
    ...wounded(typedIn(battle, tap), before.wounds - before.wounds_left),
    name: tap.name || before.name,
    is_broken: before.is_broken,
    stats: { ...before.stats, ...tap.stats },
  };
  skipUnless(differ(after, before), "already");
  return withPiece(battle, key, after);
}

function removeEnemyUnit(battle, tap) {
  const key = pieceKey(ENEMY, tap.unit);
  skipUnless(battle.sides[ENEMY].is_typed_in, "invalid");
  skipUnless(key in battle.pieces, "gone");
  return { ...battle, pieces: without(battle.pieces, key) };
}

// Fights, shots, spells and tests

function resolve(battle, tap) {
  for (const key of tap.pieces) skipUnless(isInPlay(pieceAt(battle, key)), "gone");
  for (const change of tap.changes) {
    battle = withPiece(battle, change.piece, changed(pieceAt(battle, change.piece), change));
  }
  if (tap.target) {
    skipUnless(battle.markers.has(tap.target), "spell-ended");
    if (!tap.failed) battle = { ...battle, markers: keeping(battle.markers, (_marker, id) => id !== tap.target) };
  }
  return tap.marker ? withMarker(battle, tap.id, { ...MARKER_DEFAULTS, ...tap.marker }) : battle;
}

export function changed(piece, { wounds = 0, mana = 0, broken = false, use = null }) {
  if (mana) piece = withManaSpent(piece, mana);
  if (use !== null) {
    skipUnless(use < piece.one_use && !piece.used.includes(use), "used");
    piece = { ...piece, used: [...piece.used, use] };
  }
  return { ...wounded(piece, wounds), is_broken: piece.is_broken || broken };
}

export function replaces(marker, old) {
  const isTheSame = old.spell === marker.spell && old.piece === marker.piece;
  const areAuras = old.lasts === "aura" && marker.lasts === "aura";
  return old.side === marker.side && (isTheSame || areAuras);
}

function withMarker(battle, tapId, marker) {
  const kept = keeping(battle.markers, (old) => !replaces(marker, old));
  skipUnless(kept.size < battle.rules.most.markers, "full");
  return { ...battle, markers: kept.set(tapId, marker) };
}

// The table

function setTerrain(battle, tap) {
  skipUnless(tap.terrain.length, "invalid");
  const terrain = { ...battle.terrain };
  for (const { sector, features = [] } of tap.terrain) {
    terrain[sector] = features.map((feature) => ({ ...FEATURE_DEFAULTS, ...feature }));
  }
  return { ...battle, terrain };
}

function rollOff(battle, tap) {
  skipUnless(tap.which < ROLL_OFFS.length && tap.figures.length && tap.figures.every(isADie), "invalid");
  return { ...battle, roll_offs: { ...battle.roll_offs, [tap.which]: tap.figures } };
}

function withObjective(battle, number, objective) {
  return { ...battle, objectives: new Map(battle.objectives).set(number, objective) };
}

function nameObjective(battle, tap) {
  skipUnless(tap.figures.length === 1, "invalid");
  skipUnless(!battle.objectives.has(tap.unit), "already");
  skipUnless(battle.objectives.size < battle.rules.most.objectives, "full");
  return withObjective(battle, tap.unit, { name: tap.name, points: tap.figures[0], holder: null });
}

function claimObjective(battle, tap) {
  skipUnless(battle.objectives.has(tap.unit), "gone");
  const objective = battle.objectives.get(tap.unit);
  const holder = tap.amount ? tap.side : null;
  skipUnless(holder !== objective.holder, "already");
  return withObjective(battle, tap.unit, { ...objective, holder });
}

function dropObjective(battle, tap) {
  skipUnless(battle.objectives.has(tap.unit), "gone");
  return { ...battle, objectives: keeping(battle.objectives, (_objective, number) => number !== tap.unit) };
}

function sealFigures(battle, tap) {
  return { ...battle, seals: { ...battle.seals, [tap.side]: tap.id } };
}

function holdOrLeaveQuarter(battle, tap) {
  skipUnless(tap.which < battle.rules.quarters.length, "invalid");
  const holders = tap.amount ? { ...battle.holders, [tap.which]: tap.side } : without(battle.holders, tap.which);
  skipUnless(differ(holders, battle.holders), "already");
  return { ...battle, holders };
}

// The turn

function requireItsMoment(battle, tap) {
  skipUnless(!isOver(battle), "over");
  skipUnless(!tap.turn || (tap.turn === battle.turn && tap.phase === battle.phase), "moved-on");
}

function drawCards(battle, tap) {
  requireItsMoment(battle, tap);
  skipUnless(!(battle.turn in battle.initiatives), "already");
  skipUnless([2, 4].includes(tap.figures.length), "invalid");
  skipUnless(SIDES.every((side) => cardsLeft(battle, side).includes(tap.figures[side])), "invalid");
  const drawn = { ...battle, initiatives: { ...battle.initiatives, [battle.turn]: tap.figures } };
  return battle.phase === "initiative" ? goOn(drawn) : drawn;
}

function rollToEnd(battle, tap) {
  requireItsMoment(battle, tap);
  skipUnless(needsEndRoll(battle) && isADie(tap.amount), "invalid");
  return tap.amount <= battle.rules.ends_on[battle.turn] ? endBattle(battle, tap) : goOn(battle);
}

function nextPhase(battle, tap) {
  requireItsMoment(battle, tap);
  skipUnless(!needsEndRoll(battle), "invalid");
  const isTheLast = battle.turn === battle.rules.last_turn && battle.phase === "end";
  return isTheLast ? endBattle(battle, tap) : goOn(battle);
}

function goOn(battle) {
  const next = { ...battle, phase: followingPhase(battle).key };
  if (battle.phase !== "end") return next;
  return { ...next, turn: battle.turn + 1, markers: keeping(battle.markers, (marker) => marker.lasts !== "turn") };
}

function endBattle(battle, tap) {
  if (!isOver(battle)) requireItsMoment(battle, tap);
  skipUnless(!battle.ended_by.includes(tap.by), "over");
  return { ...battle, ended_by: [...battle.ended_by, tap.by] };
}

const ACTIONS = {
  wound: changingAPiece((piece, tap) => wounded(piece, tap.amount)),
  mana: changingAPiece((piece, tap) => withManaSpent(piece, tap.amount)),
  broken: changingAPiece((piece, tap) => ({ ...piece, is_broken: Boolean(tap.amount) })),
  use: changingAPiece(tickScrollOrPotion),
  stats: changingAPiece((piece, tap) => ({ ...piece, stats: { ...piece.stats, ...tap.stats } })),
  enemy: addEnemyUnit,
  correct: correctEnemyUnit,
  remove: removeEnemyUnit,
  fight: resolve,
  shoot: resolve,
  cast: resolve,
  dispel: resolve,
  cancel: resolve,
  drink: resolve,
  test: resolve,
  terrain: setTerrain,
  "roll-off": rollOff,
  objective: nameObjective,
  claim: claimObjective,
  drop: dropObjective,
  share: sealFigures,
  seal: sealFigures,
  hold: holdOrLeaveQuarter,
  draw: drawCards,
  roll: rollToEnd,
  next: nextPhase,
  end: endBattle,
};
