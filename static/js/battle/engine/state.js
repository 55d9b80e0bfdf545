// A battle at one moment, and its score. The twin of play/state.py and play/victory.py: a test holds them alike.
// Nothing here is changed in place, so the log can keep earlier states for Undo.

export const OWN = 0; // the side of the player who began the battle
export const ENEMY = 1;
export const SIDES = [OWN, ENEMY];

export function otherSide(side) {
  return side === OWN ? ENEMY : OWN;
}

export function pieceKey(side, unit) {
  return `${side}-${unit}`;
}

// How a tap names the piece with this key.
export function sideAndUnit(key) {
  const [side, unit] = key.split("-").map(Number);
  return { side, unit };
}

// `rules` and `sides` are as armybuilder/battles/page_data.py writes them.
export function atTheStart(rules, sides) {
  const pieces = {};
  for (const side of SIDES) {
    sides[side].pieces?.forEach((piece, unit) => (pieces[pieceKey(side, unit)] = { ...piece, side }));
  }
  return {
    rules,
    sides,
    pieces,
    turn: 1,
    phase: rules.phases[0].key,
    initiatives: {},
    markers: new Map(), // a Map keeps its order, even if an id looks like a number
    terrain: {},
    roll_offs: {},
    objectives: new Map(),
    holders: {},
    seals: {},
    ended_by: [],
  };
}

export function keysOf(battle, side) {
  return Object.keys(battle.pieces).filter((key) => battle.pieces[key].side === side);
}

// Undefined for a typed-in unit.
export function cardOf(battle, key) {
  const { side, unit } = sideAndUnit(key);
  const { cards, card_places: places } = battle.sides[side];
  return cards?.[places[unit]];
}

export function spellOf(battle, side, spellKey) {
  return battle.sides[side].spells?.[spellKey] ?? battle.rules.spells[spellKey];
}

export function isInPlay(piece) {
  return piece.wounds_left > 0 && !piece.is_broken;
}

export function statusOf(piece) {
  if (piece.wounds_left <= 0) return "destroyed";
  if (piece.is_broken) return "broken";
  return piece.wounds_left <= piece.unsteady_at ? "unsteady" : null;
}

// The turn

export function isOver(battle) {
  return battle.ended_by.length > 0;
}

export function needsEndRoll(battle) {
  return battle.phase === "end" && battle.turn in battle.rules.ends_on && !isOver(battle);
}

export function followingPhase(battle) {
  const { phases } = battle.rules;
  return phases[(phases.findIndex((phase) => phase.key === battle.phase) + 1) % phases.length];
}

export function cardsLeft(battle, side) {
  const drawn = Object.values(battle.initiatives).map((cards) => cards[side]);
  return battle.rules.initiative_cards.filter((card) => !drawn.includes(card));
}

export function firstSide([ownCard, enemyCard, ownDie = 0, enemyDie = 0]) {
  const lead = ownCard - enemyCard || ownDie - enemyDie;
  return lead > 0 ? OWN : ENEMY;
}

// The score

export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

export function conceded(piece) {
  if (!isInPlay(piece)) return piece.points;
  return 2 * piece.wounds_left <= piece.wounds ? piece.points / 2 : 0;
}

export function scoreOf(battle, side, quarterFigures) {
  const other = otherSide(side);
  const claimed = [...battle.objectives.values()].filter((objective) => objective.holder === side);
  const parts = {
    units: sum(keysOf(battle, other).map((key) => conceded(battle.pieces[key]))),
    bonus: Math.max(0, battle.sides[other].points - battle.sides[side].points) / 2,
    quarters: sum(quarterFigures.filter((_figure, quarter) => battle.holders[quarter] === side)),
    objectives: sum(claimed.map((objective) => objective.points)),
  };
  return { ...parts, total: sum(Object.values(parts)) };
}

// What each player shares out over the table quarters, and the least and most for one.
export function stakesOf(battle) {
  const total = Math.floor((battle.sides[OWN].points + battle.sides[ENEMY].points) / 2);
  return { total, least: Math.ceil(total / 10), most: Math.floor((total * 4) / 10) };
}

export function resultOf(ownScore, enemyScore) {
  if (ownScore === enemyScore) return "draw";
  if (ownScore > enemyScore) return ownScore >= 2 * enemyScore ? "smashing-victory" : "victory";
  return enemyScore >= 2 * ownScore ? "crushing-defeat" : "defeat";
}
