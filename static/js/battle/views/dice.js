// Dice that Muster rolled, shown as they fell.
import { html } from "../../../vendor/lit-html.js";
import { facesOf } from "../engine/dice.js";
import { _, labelled } from "../text.js";

// In these rolls each die passes or fails alone. In the others the dice are added up.
const DIE_BY_DIE = ["hit", "wound", "poison", "regeneration"];

function rollLabel(what) {
  const labels = {
    hit: _("To hit"),
    hits: _("Hits"),
    wound: _("To wound"),
    wounds: _("Wounds"),
    poison: _("Poison"),
    regeneration: _("Regeneration"),
    break: _("Break test"),
    cast: _("To cast"),
    dispel: _("To dispel"),
    test: _("T&L test"),
  };
  return labels[what] ?? _("Dice");
}

export function shownRoll(roll) {
  if (!roll?.dice) return "";

  const isMiss = (face) => DIE_BY_DIE.includes(roll.what) && face < roll.needed;
  const faces = facesOf(roll).sort((one, other) => other - one);
  return html`<p class="rolled" data-roll=${roll.what}>
    <span>${labelled(rollLabel(roll.what), "")}<b>${roll.result}</b></span>
    ${faces.map((face) => html`<i class=${isMiss(face) ? "miss" : ""}>${face}</i>`)}
  </p>`;
}
