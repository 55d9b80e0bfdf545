// The line under the tabs: who goes first, a reminder of this phase's steps, and the tiebreaker.
import { html } from "../../../vendor/lit-html.js";
import { QUICK_REFERENCE_ADDRESS } from "../addresses.js";
import { ROLL_OFFS } from "../engine/actions.js";
import { die } from "../engine/dice.js";
import { profileOf } from "../engine/modifiers.js";
import { firstSide, isInPlay, isOver, keysOf, otherSide, spellOf } from "../engine/state.js";
import { toldInitiative } from "../telling.js";
import { _, allOf } from "../text.js";
import { button, note, when } from "./controls.js";

function unitsThatMatter(battle, side, title) {
  const line = (key) => {
    const rules = profileOf(battle, key).reminders.filter(({ phase }) => phase === battle.phase);
    const names = allOf(rules.map(({ name }) => name));
    return names && html`<p><b>${battle.pieces[key].name}:</b> ${names}</p>`;
  };
  const lines = keysOf(battle, side).filter((key) => isInPlay(battle.pieces[key])).map(line).filter(Boolean);
  return when(lines.length, () => [note(title), lines]);
}

// An aura such as Wave of Life does its work in each Magic phase.
function auras(battle) {
  const line = (marker) => {
    const { name, text } = spellOf(battle, marker.side, marker.spell);
    return html`<p><b>${name} (${battle.sides[marker.side].name}):</b> ${text}</p>`;
  };
  return [...battle.markers.values()].filter(({ lasts }) => lasts === "aura").map(line);
}

export function phaseLine(screen) {
  const { battle, play } = screen;
  if (isOver(battle)) return "";

  const { steps } = battle.rules.phases.find(({ key }) => key === battle.phase);
  const initiative = battle.initiatives[battle.turn];
  const whoIsFirst = () => (firstSide(initiative) === play.side ? _("You go first") : _("They go first"));
  const breakTheTie = () => screen.tapOnce({ do: "roll-off", which: ROLL_OFFS.indexOf("dispute"), figures: [die(6)] });

  return html`<div class="phase-line">
    <details class="phase-reminder">
      <summary>${_("This phase")} <span class="soft">${when(initiative, whoIsFirst)}</span></summary>
      ${note(initiative && toldInitiative(initiative, battle))}
      <ol>${steps.map((step) => html`<li>${step}</li>`)}</ol>
      ${when(battle.phase === "magic", () => auras(battle))}
      ${unitsThatMatter(battle, play.side, _("Remember, of yours:"))}
      ${unitsThatMatter(battle, otherSide(play.side), _("Remember, of theirs:"))}
      ${note(_("If you disagree on a rule, say which reading is first, and roll the tiebreaker. It holds on 1 to 3."))}
      <p><a href=${QUICK_REFERENCE_ADDRESS}>${_("Quick reference")}</a></p>
    </details>
    ${button(_("Tiebreaker"), breakTheTie, { kind: "as-link" })}
  </div>`;
}
