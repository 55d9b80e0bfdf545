// What came of one attack, whether a player entered it or Muster rolled it.
//
// A tally is { overrides, counts, rolls, rolledFor }. `counts` has the successes of each step, and `rolls` the dice of
// those that Muster rolled.

import { NEVER } from "./attacks.js";
import { rollEach, rollFormula } from "./dice.js";

const STEPS = ["hit", "wound", "poison", "regeneration"];
const FIGURES = ["dice", "hits", "toHit", "toWound", "poison", "regeneration"];

export function newTally() {
  return { overrides: {}, counts: {}, rolls: {}, rolledFor: null };
}

function signature(attack) {
  return FIGURES.map((figure) => attack[figure]).join();
}

// The attack with its overrides, and its outcome so far. Dice that were rolled for other figures no longer count.
export function tallied(worked, tally, most) {
  const attack = { ...worked, ...tally.overrides };
  attack.dice = Math.min(attack.dice, most.dice);
  const isStale = Boolean(tally.rolls.hit) && tally.rolledFor !== signature(attack);
  const counts = isStale ? {} : tally.counts;
  const wound = counts.wound ?? 0;
  const poison = attack.poison === NEVER ? 0 : Math.min(counts.poison ?? 0, wound);
  const regeneration = attack.regeneration === NEVER ? 0 : Math.min(counts.regeneration ?? 0, wound + poison);
  return {
    worked,
    attack,
    tally,
    most,
    isStale,
    counts: { wound, poison, regeneration },
    rolls: isStale ? {} : tally.rolls,
    dealt: Math.min(wound + poison - regeneration, most.wounds),
  };
}

// Makes way for a new result of this step. The dice of those that follow it go too.
function clearFrom(outcome, step) {
  const { tally } = outcome;
  if (outcome.isStale) Object.assign(tally, { counts: {}, rolls: {} });
  for (const later of STEPS.slice(STEPS.indexOf(step))) {
    if (tally.rolls[later]) delete tally.counts[later];
    delete tally.rolls[later];
  }
}

export function enter(outcome, step, count) {
  clearFrom(outcome, step === "wound" ? "hit" : step);
  outcome.tally.counts[step] = count;
}

// Rolls this step and all that follow it.
export function rollFrom(outcome, firstStep) {
  const { attack, tally, most } = outcome;
  clearFrom(outcome, firstStep);
  const { counts, rolls } = tally;
  const diceFor = {
    hit: () => attack.dice,
    wound: () => counts.hit,
    poison: () => counts.wound ?? 0,
    regeneration: () => (counts.wound ?? 0) + (attack.poison === NEVER ? 0 : counts.poison ?? 0),
  };
  const scores = { hit: attack.toHit, wound: attack.toWound, poison: attack.poison, regeneration: attack.regeneration };
  for (const step of STEPS.slice(STEPS.indexOf(firstStep))) {
    if (["poison", "regeneration"].includes(step) && scores[step] === NEVER) continue;
    const count = Math.min(diceFor[step](), most.dice);
    const isFormula = step === "hit" && attack.hits;
    rolls[step] = isFormula ? rollFormula("hits", attack.hits, count) : rollEach(step, count, scores[step]);
    counts[step] = rolls[step].result;
  }
  if (firstStep === "hit") tally.rolledFor = signature(attack);
}

// For the tap: the dice, or with none what the player entered.
export function rollsToStore({ attack, counts, rolls, most }, piece) {
  const entered = [
    { what: "wound", needed: attack.toWound, result: counts.wound },
    { what: "poison", needed: attack.poison, result: counts.poison },
    { what: "regeneration", needed: attack.regeneration, result: counts.regeneration },
  ];
  const made = entered.filter(({ what, needed }) => what === "wound" || needed !== NEVER);
  const all = [rolls.hit, ...made.map((roll) => rolls[roll.what] ?? roll)].filter(Boolean);
  return all.map((roll) => ({
    ...roll,
    piece,
    dice: (roll.dice ?? "").slice(0, most.dice),
    result: Math.min(roll.result, most.dice),
  }));
}
