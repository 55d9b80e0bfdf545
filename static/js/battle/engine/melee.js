// One round of a melee of any number of units, from what a player has said to the tap that applies it (pp. 21 to 27).
//
// A draft has the `pieces`, and by each one's key: `tables` (see fighterOf), `strikes` and `tests`.
// A strike is { target, stands, tally }. `faces["A>B"]` is where A hits B.

import { changed } from "./actions.js";
import { mostStands, strike, usualStands } from "./attacks.js";
import { breakTest } from "./leadership.js";
import { fighterOf, profileOf } from "./modifiers.js";
import { isInPlay, otherSide, SIDES, sum } from "./state.js";
import { rollsToStore, tallied } from "./tallies.js";

export function faceHit(draft, striker, target) {
  return draft.faces[`${striker}>${target}`] ?? "front";
}

export function enemiesIn(battle, draft, key) {
  return draft.pieces.filter((other) => battle.pieces[other].side !== battle.pieces[key].side);
}

function strikesAt(draft, striker, target) {
  return draft.strikes[striker].some((chosen) => chosen.target === target);
}

// Muster cannot see which bases touch, so these are the enemies that it strikes or is struck by.
function opponentsOf(battle, draft, key) {
  const enemies = enemiesIn(battle, draft, key);
  const opponents = enemies.filter((enemy) => strikesAt(draft, key, enemy) || strikesAt(draft, enemy, key));
  return opponents.length ? opponents : enemies;
}

function fighterFacing(battle, draft, key, enemy) {
  const enemies = enemiesIn(battle, draft, key);
  return fighterOf(battle, key, {
    ...draft.tables[key],
    face: faceHit(draft, enemy, key),
    outflanked: enemies.some((each) => faceHit(draft, each, key) !== "front"),
    charged: enemies.some((each) => draft.tables[each]?.charges && strikesAt(draft, each, key)),
  });
}

// A stand strikes one enemy. Those that the player has not allotted are dealt out in turn to the unit's other strikes.
function allottedStands(battle, meetings) {
  const allotted = meetings.map(({ chosen }) => chosen.stands ?? 0);
  const usual = meetings.map(({ striker, target }) => usualStands(battle, striker, target));
  for (let round = 0; round < Math.max(...usual); round++) {
    meetings.forEach(({ chosen, striker }, place) => {
      const wantsMore = (chosen.stands ?? null) === null && round < usual[place];
      if (wantsMore && sum(allotted) < mostStands(striker)) allotted[place] += 1;
    });
  }
  return allotted;
}

function strikesOf(battle, draft, key) {
  const meetings = draft.strikes[key].map((chosen) => ({
    chosen,
    striker: fighterFacing(battle, draft, key, chosen.target),
    target: fighterFacing(battle, draft, chosen.target, key),
  }));
  const stands = allottedStands(battle, meetings);
  return meetings.map(({ chosen, striker, target }, place) => {
    const outcome = tallied(strike(battle, striker, target, stands[place]), chosen.tally, battle.rules.most);
    return { chosen, striker, target, outcome };
  });
}

// Wounds lost, less those that a draining weapon has won back. Both sides strike at once, so the dead gain none.
function woundsLost(battle, strikes, key) {
  const dealtBy = (some) => sum(some.map(({ outcome }) => outcome.dealt));
  const taken = dealtBy(strikes.filter(({ target }) => target.key === key));
  const drained = dealtBy(strikes.filter(({ striker }) => striker.key === key && striker.drains));
  return Math.min(taken >= battle.pieces[key].wounds_left ? taken : taken - drained, battle.rules.most.wounds);
}

function testOf(battle, draft, key, { winners, margin, remains }) {
  const said = draft.tests[key];
  const canLead = said.leader in battle.pieces && remains(said.leader);
  const help = { ...said, leader: canLead ? fighterOf(battle, said.leader) : null };
  const loser = fighterFacing(battle, draft, key, winners[0]);
  const fighters = winners.map((winner) => fighterFacing(battle, draft, winner, key));
  const worked = breakTest(battle, loser, fighters, margin, help);
  const needed = said.needed ?? worked.needed;
  // Dice that have been rolled stand, whatever they now need.
  const breaks = said.roll ? said.roll.result >= needed : said.breaks;
  return { ...worked, loser, said, workedScore: worked.needed, needed, breaks: worked.isUnbreakable ? false : breaks };
}

// The winner chooses the order, and does best to begin with the characters: one that breaks has no T&L to lend.
function testsOf(battle, draft, losers, { winners, margin, survives }) {
  const isCharacter = (key) => profileOf(battle, key).facts.includes("character");
  const inOrder = [...losers.filter(isCharacter), ...losers.filter((key) => !isCharacter(key))];
  const tests = [];
  const remains = (key) => survives(key) && !tests.some((test) => test.loser.key === key && test.breaks);
  for (const key of inOrder) tests.push(testOf(battle, draft, key, { winners, margin, remains }));
  return tests;
}

export function workedMelee(battle, draft) {
  const strikes = draft.pieces.flatMap((key) => strikesOf(battle, draft, key));
  const lost = Object.fromEntries(draft.pieces.map((key) => [key, woundsLost(battle, strikes, key)]));
  const survives = (key) => isInPlay(changed(battle.pieces[key], { wounds: lost[key] }));
  const stillStanding = draft.pieces.filter(survives);
  const survivors = SIDES.map((side) => stillStanding.filter((key) => battle.pieces[key].side === side));

  const dealt = SIDES.map((side) => {
    const own = strikes.filter(({ striker }) => striker.piece.side === side);
    return sum(own.map(({ outcome }) => outcome.dealt));
  });
  const margin = Math.abs(dealt[0] - dealt[1]);
  const winner = margin ? dealt.indexOf(Math.max(...dealt)) : null;
  // A unit whose last opponent was destroyed is not tested, even if it took more wounds.
  const hasAnOpponent = (key) => opponentsOf(battle, draft, key).some(survives);
  const tested = margin ? survivors[otherSide(winner)].filter(hasAnOpponent) : [];
  const tests = testsOf(battle, draft, tested, { winners: survivors[winner], margin, survives });

  const broken = tests.filter((test) => test.breaks).map((test) => test.loser.key);
  const changes = draft.pieces.map((key) => ({ piece: key, wounds: lost[key], broken: broken.includes(key) }));
  return { strikes, dealt, margin, winner, survivors, tests, changes };
}

export function meleeTap(draft, { strikes, tests, changes }) {
  const made = tests.filter((test) => !test.isUnbreakable);
  return {
    do: "fight",
    pieces: draft.pieces,
    changes: changes.filter((change) => change.wounds || change.broken),
    rolls: [
      ...strikes.flatMap(({ striker, outcome }) => rollsToStore(outcome, striker.key)),
      ...made.map(({ said, loser, needed }) => ({ ...said.roll, what: "break", piece: loser.key, needed })),
    ],
  };
}
