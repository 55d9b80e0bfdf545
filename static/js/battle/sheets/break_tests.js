// The end of a round of melee: who won, and whether each loser holds.
import { html } from "../../../vendor/lit-html.js";
import { rollTotal } from "../engine/dice.js";
import { ALWAYS_BREAKS } from "../engine/leadership.js";
import { toldChanges } from "../telling.js";
import { _, allOf } from "../text.js";
import { button, chip, note, stepper } from "../views/controls.js";
import { shownRoll } from "../views/dice.js";
import { hordeCount, leaderMenu, leadershipReasons, otherBonus } from "./leaders.js";
import { nameOf } from "./picking.js";

const HIGHEST_TOTAL = 12;

function whatBreaks({ needed, dice, loser }) {
  const values = { needed, dice, unit: loser.piece.name };
  const roll = dice > 2 ? _("Roll %(dice)sD6 and keep the best two:", values) : _("Roll 2D6:");
  if (needed === ALWAYS_BREAKS) return `${roll} ${_("any roll breaks %(unit)s.", values)}`;
  if (needed === 3) return `${roll} ${_("anything but a 2 breaks %(unit)s.", values)}`;
  if (needed === HIGHEST_TOTAL) return `${roll} ${_("only a 12 breaks %(unit)s.", values)}`;
  return `${roll} ${_("%(needed)s or more breaks %(unit)s.", values)}`;
}

function breakTestPart(battle, test, margin) {
  const { loser, said } = test;
  const unit = loser.piece.name;
  if (test.isUnbreakable) return html`<p>${_("%(unit)s cannot be broken.", { unit })}</p>`;

  const answer = (breaks) => () => Object.assign(said, { breaks, roll: null });
  const roll = () => (said.roll = rollTotal("break", test.dice, test.needed, "highest"));
  const setNeeded = (needed) => (said.needed = needed === test.workedScore ? null : needed);
  return html`<div class="break-test" role="group" aria-label=${_("Break test of %(unit)s", { unit })}>
    <p>${whatBreaks(test)}</p>
    <div class="choices">${leaderMenu(battle, loser, said)}</div>
    ${hordeCount(loser, said)}
    <details class="adjust">
      <summary><span>${leadershipReasons(test, margin)}</span> <u>${_("Adjust")}</u></summary>
      ${otherBonus(said)}
      ${stepper(_("Breaks on"), test.needed, setNeeded, { least: ALWAYS_BREAKS, most: HIGHEST_TOTAL })}
    </details>
    <div class="button-row">
      ${chip(_("They hold"), test.breaks === false, answer(false))}
      ${chip(_("They break"), test.breaks, answer(true))}
      ${button(_("Roll"), roll, { label: _("Roll the break test of %(unit)s", { unit }) })}
    </div>
    ${shownRoll(said.roll)}
  </div>`;
}

function headline(battle, draft, { winner, margin }) {
  if (winner === null) return _("A draw: nobody tests.");
  const winners = draft.pieces.filter((key) => battle.pieces[key].side === winner);
  return _("%(units)s won by %(margin)s.", { units: allOf(winners.map((key) => nameOf(battle, key))), margin });
}

export function meleeOutcome(battle, draft, worked) {
  const holdsOut = (key) => !worked.tests.some((test) => test.loser.key === key && test.breaks);
  const hasAFreeTurn = worked.survivors.filter((keys) => keys.some(holdsOut)).length === 1;
  const changes = toldChanges(battle, worked.changes).join(" ");
  return html`<section class="card outcome">
    <p aria-live="polite"><strong>${headline(battle, draft, worked)}</strong> ${changes}</p>
    ${worked.tests.map((test) => breakTestPart(battle, test, worked.margin))}
    ${note(hasAFreeTurn && _("With no enemy left in contact, the other side may turn to face any way."))}
  </section>`;
}
