// Adds a unit to an enemy whose army Muster does not have, or corrects one.
import { html } from "../../../vendor/lit-html.js";
import { die } from "../engine/dice.js";
import { sideAndUnit } from "../engine/state.js";
import { _, numberIn } from "../text.js";
import { chip, field, setter, when } from "../views/controls.js";
import { statField, statLabels, statProblem } from "./figures.js";
import { nameProblem, numberProblem, tidied } from "./typed.js";

// Two phones may each add something while apart, so its number is drawn and not counted.
export const drawnNumber = () => 1000 + die(1_000_000);

function fillIn(draft, piece) {
  const figures = { points: piece.points, wounds: piece.wounds, ...piece.stats };
  for (const [name, value] of Object.entries(figures)) draft[name] = String(value);
  Object.assign(draft, { name: piece.name, isSteady: !piece.unsteady_at, unit: sideAndUnit(draft.key).unit });
}

export function enemySheet({ battle }, draft) {
  const { most } = battle.rules;
  const isCorrection = Boolean(draft.key);
  if (isCorrection && draft.unit === undefined) fillIn(draft, battle.pieces[draft.key]);
  draft.unit ??= drawnNumber();

  const allStats = Object.keys(statLabels());
  const given = allStats.filter((stat) => draft[stat]?.trim() || stat in (battle.pieces[draft.key]?.stats ?? {}));
  const problems = {
    name: nameProblem(draft.name, most.name),
    points: numberProblem(draft.points, 0, most.points),
    wounds: numberProblem(draft.wounds, 1, most.wounds),
    ...Object.fromEntries(given.map((stat) => [stat, statProblem(stat, draft[stat])])),
  };
  const isInvalid = Object.values(problems).some(Boolean);
  const tap = () => ({
    do: isCorrection ? "correct" : "enemy",
    unit: draft.unit,
    name: tidied(draft.name),
    figures: [numberIn(draft.points), numberIn(draft.wounds)],
    amount: draft.isSteady ? 1 : 0,
    stats: Object.fromEntries(given.map((stat) => [stat, numberIn(draft[stat])])),
  });

  const statFields = () =>
    html`
      <p class="soft">${_("These are for the dice. Muster asks for any that it needs and lacks.")}</p>
      <div class="field-grid">${allStats.map((stat) => statField(draft, stat, problems[stat]))}</div>
    `;
  return {
    title: isCorrection ? _("Correct an enemy unit") : _("Add an enemy unit"),
    content: html`<div class="card stack">
      ${field(draft, "name", _("Name"), { problem: problems.name })}
      <div class="field-grid">
        ${field(draft, "points", _("Points"), { problem: problems.points, inputmode: "numeric" })}
        ${field(draft, "wounds", _("Total wounds"), { problem: problems.wounds, inputmode: "numeric" })}
      </div>
      <div class="choices">${chip(_("It never turns Unsteady"), draft.isSteady, setter(draft, "isSteady"))}</div>
      ${when(isCorrection, statFields)}
    </div>`,
    isInvalid,
    tap: isInvalid ? null : tap(),
    applyLabel: isCorrection ? _("Save") : _("Add"),
  };
}
