// The card of one attack: its dice, the numbers needed and why, and what came of it.
import { html, nothing } from "../../../vendor/lit-html.js";
import { ALWAYS, NEVER } from "../engine/attacks.js";
import { enter, rollFrom } from "../engine/tallies.js";
import { toldChanges } from "../telling.js";
import { _, labelled, ngettext, signed } from "../text.js";
import { button, icon, menu, stepper, warning, when } from "../views/controls.js";
import { shownRoll } from "../views/dice.js";

function score(needed) {
  if (needed === ALWAYS) return _("All");
  return needed === NEVER ? _("None") : `${needed}+`;
}

export function namedModifier({ name, amount, how }) {
  if (how === "set") return _("%(name)s makes it %(amount)s", { name, amount });
  return how === "times" ? `${name} (×${amount})` : `${name} (${signed(amount)})`;
}

// As in "To hit: Charged (+1)."
function reason(subject, modifiers) {
  return modifiers.length ? `${labelled(subject, modifiers.map(namedModifier).join(", "))}.` : "";
}

function reasons({ worked, tally }) {
  const { skill, enemySkill, might, protection, named } = worked;
  const all = [
    reason(_("Dice"), named.dice),
    reason(_("Combat skill"), skill?.modifiers ?? []),
    reason(_("Enemy's combat skill"), enemySkill?.modifiers ?? []),
    reason(_("To hit"), named.toHit),
    reason(_("Might"), might.modifiers),
    reason(_("Enemy's protection"), protection.modifiers),
    reason(_("To wound"), named.toWound),
    ...worked.notes,
    Object.keys(tally.overrides).length ? _("Changed by hand.") : "",
  ];
  return all.filter(Boolean).join(" ") || _("No modifiers.");
}

function workings({ worked }) {
  const { stands, each, supporting, skill, enemySkill, missileSkill, might, protection } = worked;
  const all = [
    each !== undefined &&
    ngettext("%(count)s stand with %(each)s dice.", "%(count)s stands with %(each)s dice each.", stands, { each }),
    supporting && ngettext("%(count)s stand supports.", "%(count)s stands support.", supporting),
    skill && _("Combat skill %(own)s against %(enemy)s.", { own: skill.value, enemy: enemySkill.value }),
    missileSkill && _("Missile skill %(skill)s+.", { skill: missileSkill }),
    _("Might %(might)s against protection %(protection)s.", { might: might.value, protection: protection.value }),
  ];
  return all.filter(Boolean).join(" ");
}

function overrides(outcome) {
  const { worked, attack, tally, most } = outcome;
  const overrider = (figure) => (value) => {
    if (value === worked[figure]) delete tally.overrides[figure];
    else tally.overrides[figure] = value;
  };
  const scoreMenu = (figure, label) => {
    const options = [ALWAYS, 2, 3, 4, 5, 6, NEVER].map((needed) => [needed, score(needed)]);
    const scores = menu(label, options, attack[figure], overrider(figure));
    return html`<div class="count"><span>${label}</span> ${scores}</div>`;
  };
  return html`
    ${stepper(worked.hits ? _("Shots") : _("Dice"), attack.dice, overrider("dice"), { most: most.dice })}
    ${when(!worked.hits, () => scoreMenu("toHit", _("To hit")))} ${scoreMenu("toWound", _("To wound"))}
    ${scoreMenu("poison", _("Poison on"))} ${scoreMenu("regeneration", _("Enemy regenerates on"))}
    ${when(Object.keys(tally.overrides).length, () => button(_("Use Muster's figures"), () => (tally.overrides = {})))}
  `;
}

// The counts that an attack calls for: poison and regeneration only once there are wounds.
function stepsOf({ attack, counts }) {
  const canPoison = attack.poison !== NEVER && counts.wound > 0;
  const canRegenerate = attack.regeneration !== NEVER && counts.wound > 0;
  return ["wound", canPoison && "poison", canRegenerate && "regeneration"].filter(Boolean);
}

// A count that nobody has entered is not 0, or a card that is off the screen would pass for a miss.
function isCounted({ attack, tally, isStale }, step) {
  return attack.dice === 0 || (!isStale && tally.counts[step] !== undefined);
}

export const isAnswered = (outcome) => stepsOf(outcome).every((step) => isCounted(outcome, step));
export const waitingForWounds = () => _("Enter the wounds, even if there are none, or roll.");

function stepLabel({ attack, counts }, step) {
  if (step === "wound") return _("Wounds dealt");
  const values = { score: score(attack[step]) };
  if (step === "poison") {
    return ngettext("Poison: %(count)s die, %(score)s", "Poison: %(count)s dice, %(score)s", counts.wound, values);
  }
  const wounds = counts.wound + counts.poison;
  return ngettext("Regenerated: %(count)s die, %(score)s", "Regenerated: %(count)s dice, %(score)s", wounds, values);
}

function countLine(outcome, name, step) {
  const { counts, rolls, most } = outcome;
  const label = stepLabel(outcome, step);
  const spoken = _("Roll for %(unit)s: %(step)s", { unit: name, step: label });
  const roll = button(_("Roll"), () => rollFrom(outcome, step === "wound" ? "hit" : step), { label: spoken });
  const limits = { wound: most.wounds, poison: counts.wound, regeneration: counts.wound + counts.poison };
  const options = { most: limits[step], after: roll, spoken: `${name}: ${label}` };
  return [
    stepper(label, isCounted(outcome, step) ? counts[step] : null, (number) => enter(outcome, step, number), options),
    step === "wound" ? shownRoll(rolls.hit) : "",
    shownRoll(rolls[step]),
  ];
}

// `choices` go under the name, and `adjustments` with the overrides.
export function attackCard(battle, key, outcome, { against = "", choices = nothing, adjustments = nothing } = {}) {
  const { attack } = outcome;
  const { name } = battle.pieces[key];
  const figure = (value, label) => html`<p><b>${value}</b> <span>${label}</span></p>`;
  const hitsRolled = () =>
    figure(
      attack.dice === 1 ? attack.hits : `${attack.dice} × ${attack.hits}`,
      attack.hits === "1" ? _("hit") : _("hits"),
    );
  const hitsNeeded =
    () => [figure(attack.dice, ngettext("die", "dice", attack.dice)), figure(score(attack.toHit), _("to hit"))];
  return html`<section class="card attack" data-attack=${key}>
    <h3>${icon(battle, key)} <span>${name} <small>${against}</small></span></h3>
    ${choices}
    <div class="needed">
      ${attack.hits ? hitsRolled() : hitsNeeded()}
      ${figure(score(attack.toWound), _("to wound"))}
    </div>
    <details class="adjust">
      <summary><span>${reasons(outcome)}</span> <u>${_("Adjust")}</u></summary>
      <p class="soft">${workings(outcome)}</p>
      ${adjustments} ${overrides(outcome)}
    </details>
    ${stepsOf(outcome).map((step) => countLine(outcome, name, step))}
    ${warning(outcome.isStale && _("The figures have changed. Roll again, or enter the wounds."))}
  </section>`;
}

// What Apply will do.
export function outcomeCard(battle, changes, headline = "") {
  const text = toldChanges(battle, changes).join(" ");
  return html`
    <section class="card outcome" aria-live="polite">
      <p><strong>${headline}</strong> ${text || (headline ? "" : _("No wounds."))}</p>
    </section>
  `;
}
