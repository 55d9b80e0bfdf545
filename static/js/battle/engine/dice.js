// Rolls dice. A roll is { what, needed, dice, result } as a tap stores it, with a digit in `dice` for each die.

import { cardsLeft, SIDES, sum } from "./state.js";

export function die(sides = 6) {
  return 1 + Math.floor(Math.random() * sides);
}

export function oneOf(choices) {
  return choices[die(choices.length) - 1];
}

export function facesOf(roll) {
  return [...(roll.dice ?? "")].map(Number);
}

function thrown(count, sides = 6) {
  return Array.from({ length: count }, () => die(sides));
}

// Its result is how many reach the score.
export function rollEach(what, count, needed) {
  const faces = thrown(count).sort((one, other) => other - one);
  return { what, needed, dice: faces.join(""), result: faces.filter((face) => face >= needed).length };
}

// Its result is the total of the two "highest" or "lowest", or of them all.
export function rollTotal(what, count, needed, keeping = "all") {
  const faces = thrown(count).sort((one, other) => other - one);
  const kept = { all: faces, highest: faces.slice(0, 2), lowest: faces.slice(-2) }[keeping];
  return { what, needed, dice: faces.join(""), result: sum(kept) };
}

// A formula is as "2D6-2" or "1". Each time that it is rolled gives at least 0.
export function rollFormula(what, formula, times = 1) {
  const [, count, sides, plus] = formula.match(/^(?:(\d*)D(\d+))?([+-]?\d+)?$/);
  const throws = Array.from({ length: times }, () => (sides ? thrown(Number(count || 1), Number(sides)) : []));
  const result = sum(throws.map((faces) => Math.max(0, sum(faces) + Number(plus ?? 0))));
  const fitsInDigits = Number(sides) <= 9; // an invented machine can roll a D20, and then only its total is kept
  return { what, needed: 0, dice: fitsInDigits ? throws.flat().join("") : "", result };
}

// A die for each side. A tie is rolled again.
export function rollOff() {
  const dice = thrown(SIDES.length);
  return dice[0] === dice[1] ? rollOff() : dice;
}

// A card for each side, and if those are equal the dice that part them.
export function drawCards(battle) {
  const cards = SIDES.map((side) => oneOf(cardsLeft(battle, side)));
  return cards[0] === cards[1] ? [...cards, ...rollOff()] : cards;
}

// That so many D6 add up to `needed` or more.
export function chanceToReach(needed, dice) {
  let chances = [1]; // of each total so far
  for (let rolled = 0; rolled < dice; rolled++) {
    const next = Array(chances.length + 6).fill(0);
    chances.forEach((chance, total) => {
      for (let face = 1; face <= 6; face++) next[total + face] += chance / 6;
    });
    chances = next;
  }
  return chances.slice(Math.max(needed, 0)).reduce((all, chance) => all + chance, 0);
}
