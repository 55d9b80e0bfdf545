// What the tests ask of the engine, with JSON for every question and answer.

import { applied, withDefaults } from "/static/js/battle/engine/actions.js";
import * as attacks from "/static/js/battle/engine/attacks.js";
import * as dice from "/static/js/battle/engine/dice.js";
import { breakTest, leadershipTest } from "/static/js/battle/engine/leadership.js";
import { Log } from "/static/js/battle/engine/log.js";
import { meleeTap, workedMelee } from "/static/js/battle/engine/melee.js";
import { fighterOf, spellsOn } from "/static/js/battle/engine/modifiers.js";
import * as state from "/static/js/battle/engine/state.js";
import * as tallies from "/static/js/battle/engine/tallies.js";
import { rollTerrain } from "/static/js/battle/engine/terrain.js";

let rules;

export function useRules(data) {
  rules = data;
  return true;
}

// The log

function describedPiece(piece) {
  return { ...piece, used: [...piece.used].sort(), status: state.statusOf(piece) };
}

function describedLog(log) {
  const battle = log.state;
  const scores = state.SIDES.map((side) => log.score(side));
  return {
    pieces: Object.entries(battle.pieces).map(([key, piece]) => [key, describedPiece(piece)]),
    turn: battle.turn,
    phase: battle.phase,
    first_sides: Object.values(battle.initiatives).map(state.firstSide),
    cards_left: state.SIDES.map((side) => state.cardsLeft(battle, side)),
    needs_end_roll: state.needsEndRoll(battle),
    markers: [...battle.markers],
    terrain: battle.terrain,
    roll_offs: battle.roll_offs,
    objectives: [...battle.objectives],
    holders: battle.holders,
    seals: battle.seals,
    stakes: state.stakesOf(battle),
    ended_by: [...battle.ended_by].sort(),
    scores,
    result: state.resultOf(scores[0].total, scores[1].total),
    is_finished: log.isFinished(),
    statuses: log.entries.map((entry) => entry.reason || entry.status).join(" "),
    disputed: [...log.disputed].map((entry) => [entry.tap.id, entry.rival.tap.id]),
  };
}

// The log after each tap, and why the page would not have queued that tap.
export function replay(sides, { taps, figures }) {
  const log = new Log(state.atTheStart(rules, sides));
  log.sealedFigures = figures;
  return taps.map((tap) => {
    const whyIdle = tap.do === "join" ? "" : log.whyIdle(tap);
    log.add(tap);
    return { ...describedLog(log), why_idle: whyIdle };
  });
}

// The dice

// Asks each question of a battle of its own, after its `taps`. Its `faces` are those that the dice then show, in order.
export function ask(sides, questions) {
  const start = state.atTheStart(rules, sides);
  return questions.map(({ what, taps = [], faces, ...question }) => {
    const battle = taps.reduce((before, tap, id) => applied(before, withDefaults({ id: `${id}`, ...tap })), start);
    return withDice(faces?.match(/\d/g).map(Number), () => QUESTIONS[what](battle, question));
  });
}

// A face is that of a D6. For a smaller die or a choice, 1 gives the first and 6 the last. With no faces it is seeded.
function withDice(faces, action) {
  const { random } = Math;
  let seed = 1;
  Math.random = () => {
    if (!faces) return (seed = (seed * 48271) % 2147483647) / 2147483647;
    if (!faces.length) throw new Error("It rolled more dice than the test gave.");
    return (faces.shift() - 0.5) / 6;
  };
  try {
    const answer = action();
    if (faces?.length) throw new Error("It rolled fewer dice than the test gave.");
    return answer;
  } finally {
    Math.random = random;
  }
}

function fighter(battle, { key, ...table }) {
  return fighterOf(battle, key, table);
}

function helpOf(battle, help = {}) {
  return { ...help, leader: help.leader ? fighterOf(battle, help.leader) : null };
}

function tallyWith(counts) {
  return { ...tallies.newTally(), counts };
}

// A step is ["roll", step], ["enter", step, count] or ["override", figure, value].
function afterSteps(attack, steps) {
  const tally = tallies.newTally();
  const outcome = () => tallies.tallied(attack, tally, rules.most);
  for (const [verb, name, value] of steps) {
    if (verb === "roll") tallies.rollFrom(outcome(), name);
    if (verb === "enter") tallies.enter(outcome(), name, value);
    if (verb === "override") tally.overrides[name] = value;
  }
  return { dealt: outcome().dealt, rolls: tallies.rollsToStore(outcome(), "0-0") };
}

const QUESTIONS = {
  strike(battle, { striker, target, stands }) {
    return attacks.strike(battle, fighter(battle, striker), fighter(battle, target), stands);
  },

  volley(battle, { shooter: { key, weapon }, target, missile = 0, is_long: isLong = false, stands, ...shot }) {
    const shooter = attacks.shooterOf(battle, key, weapon);
    const fired = attacks.missilesOf(shooter)[missile];
    return attacks.volley(battle, shooter, fighter(battle, target), {
      cover: "none",
      ...shot,
      missile: fired,
      band: fired.bands.find((band) => band.is_long === isLong),
      stands: stands ?? shooter.stats.stands,
    });
  },

  breakTest(battle, { loser, winner, margin, help }) {
    return breakTest(battle, fighter(battle, loser), [fighter(battle, winner)], margin, helpOf(battle, help));
  },

  leadershipTest(battle, { key, help }) {
    return leadershipTest(fighterOf(battle, key), helpOf(battle, help));
  },

  testsOffered(battle, { key }) {
    const { facts } = fighterOf(battle, key);
    return {
      usual: rules.tests.filter((test) => test.usual_for.some((fact) => facts.has(fact))).map((test) => test.key),
      spared: rules.tests.filter((test) => facts.has(test.spared_by)).map((test) => test.key),
    };
  },

  numberToReach(battle, { caster, spell, on, target }) {
    const rule = state.spellOf(battle, battle.pieces[caster].side, spell);
    return attacks.numberToReach(fighterOf(battle, caster), rule, on, target && fighterOf(battle, target)).value;
  },

  magicMissile(battle, { caster, spell, target }) {
    const { working } = state.spellOf(battle, battle.pieces[caster].side, spell);
    return attacks.magicMissile(fighterOf(battle, caster), fighterOf(battle, target), working);
  },

  spellsOn(battle, { key }) {
    return spellsOn(battle, key).map(({ spell, isReminder }) => ({ name: spell.name, isReminder }));
  },

  // A strike is { by, at, stands } and the counts that were entered for it.
  melee(battle, { strikes, tables = {}, hits = {}, tests = {} }) {
    const pieces = [...new Set(strikes.flatMap(({ by, at }) => [by, at]))];
    const draft = { pieces, tables, faces: hits, strikes: {}, tests: {} };
    for (const key of pieces) {
      draft.strikes[key] = [];
      draft.tests[key] = tests[key] ?? {};
    }
    for (const { by, at, stands, ...counts } of strikes) {
      draft.strikes[by].push({ target: at, stands, tally: tallyWith(counts) });
    }
    const worked = workedMelee(battle, draft);
    const tap = meleeTap(draft, worked);
    const after = applied(battle, withDefaults(tap));
    return {
      attacks: worked.strikes.map(({ striker, outcome }) => ({ ...outcome.attack, by: striker.key })),
      winner: worked.winner,
      margin: worked.margin,
      tests: Object.fromEntries(worked.tests.map(({ loser, ...test }) => [loser.key, test])),
      tap,
      after: Object.fromEntries(pieces.map((key) => [key, describedPiece(after.pieces[key])])),
    };
  },

  tally: (_battle, { attack, steps }) => afterSteps(attack, steps),
  rollTotal: (_battle, { count, keeping }) => dice.rollTotal("test", count, 0, keeping).result,
  drawCards: (battle) => dice.drawCards(battle),
  terrain: (battle, { sectors }) => rollTerrain(battle, sectors),
  tables: (battle, { count, sectors }) => Array.from({ length: count }, () => rollTerrain(battle, sectors)),
};
