// One round of a melee of any number of units, from what a player has said to the tap that applies it (pp. 21 to 27).
//
// A draft has the `pieces`, and by each one's key: `tables` (see fighterOf), `strikes` and `tests`.
// A strike is { target, stands, tally }. `faces["A>B"]` is where A hits B.

import { changed } from "./actions.js";
import { strike } from "./attacks.js";
import { breakTest } from "./leadership.js";
import { fighterOf } from "./modifiers.js";
import { isInPlay, otherSide, SIDES, sum } from "./state.js";
import { rollsToStore, tallied } from "./tallies.js";

export function faceHit(draft, striker, target) {
  return draft.faces[`${striker}>${target}`] ?? "front";
}

export function enemiesIn(battle, draft, key) {
  return draft.pieces.filter((other) => battle.pieces[other].side !== battle.pieces[key].side);
}

function fighterFacing(battle, draft, key, enemy) {
  const enemies = enemiesIn(battle, draft, key);
  const strikesIt = (each) => draft.strikes[each].some(({ target }) => target === key);
  return fighterOf(battle, key, {
    ...draft.tables[key],
    face: faceHit(draft, enemy, key),
    outflanked: enemies.some((each) => faceHit(draft, each, key) !== "front"),
    charged: enemies.some((each) => draft.tables[each]?.charges && strikesIt(each)),
  });
}

function strikesOf(battle, draft, key) {
  return draft.strikes[key].map((chosen) => {
    const striker = fighterFacing(battle, draft, key, chosen.target);
    const target = fighterFacing(battle, draft, chosen.target, key);
    const outcome = tallied(strike(battle, striker, target, chosen.stands), chosen.tally, battle.rules.most);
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

// `survives` says whether a piece is still in play once this round's wounds are taken.
function testOf(battle, draft, key, { winners, margin, survives }) {
  const said = draft.tests[key];
  const canLead = said.leader in battle.pieces && survives(said.leader);
  const help = { ...said, leader: canLead ? fighterOf(battle, said.leader) : null };
  const loser = fighterFacing(battle, draft, key, winners[0]);
  const fighters = winners.map((winner) => fighterFacing(battle, draft, winner, key));
  const worked = breakTest(battle, loser, fighters, margin, help);
  const needed = said.needed ?? worked.needed;
  // Dice that have been rolled stand, whatever they now need.
  const breaks = said.roll ? said.roll.result >= needed : said.breaks;
  return { ...worked, loser, said, workedScore: worked.needed, needed, breaks: worked.isUnbreakable ? false : breaks };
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
  const tested = margin && survivors[winner].length ? survivors[otherSide(winner)] : [];
  const tests = tested.map((key) => testOf(battle, draft, key, { winners: survivors[winner], margin, survives }));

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
