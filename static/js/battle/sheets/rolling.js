// A roll that passes or fails as a whole, and a roll for a number of wounds. Either can be entered or left to Muster.
import { html } from "../../../vendor/lit-html.js";
import { rollFormula } from "../engine/dice.js";
import { _ } from "../text.js";
import { button, chip, stepper } from "../views/controls.js";
import { shownRoll } from "../views/dice.js";

// An attempt is { passed, roll }. Gives undefined until it is answered.
// Dice that were rolled stand whatever they now need, unless the number of dice has changed.
export function hasPassed(attempt, dice, passes) {
  if (attempt.roll?.dice.length !== dice) attempt.roll = null;
  return attempt.roll ? passes(attempt.roll.result) : attempt.passed;
}

export function passOrFail(attempt, passed, [passLabel, failLabel], rollDice) {
  const answer = (isAPass) => () => Object.assign(attempt, { passed: isAPass, roll: null });
  const roll = () => Object.assign(attempt, { passed: undefined, roll: rollDice() });
  return html`<div class="button-row">
      ${chip(passLabel, passed, answer(true))}
      ${chip(failLabel, passed === false, answer(false))}
      ${button(_("Roll"), roll)}
    </div>
    ${shownRoll(attempt.roll)}`;
}

// `losses` is { count, roll }.
export function woundsRoll(battle, losses, formula) {
  const roll = () => {
    losses.roll = rollFormula("wounds", formula, 1);
    losses.count = losses.roll.result;
  };
  const set = (count) => Object.assign(losses, { count, roll: null });
  const after = button(_("Roll"), roll, { label: _("Roll the wounds") });
  const label = _("Wounds lost, %(formula)s", { formula });
  return [stepper(label, losses.count ?? null, set, { most: battle.rules.most.wounds, after }), shownRoll(losses.roll)];
}

export const rollsOf = (piece, ...rolls) => rolls.filter(Boolean).map((roll) => ({ ...roll, piece }));
