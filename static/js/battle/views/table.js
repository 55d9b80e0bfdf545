// The Table pane: the tiebreaker, the set-up, the score, and what can be done with the battle as a whole.
import { html } from "../../../vendor/lit-html.js";
import { battleAddress } from "../addresses.js";
import { die } from "../engine/dice.js";
import { isOver } from "../engine/state.js";
import { _ } from "../text.js";
import { note, reminder, sheetButton, when } from "./controls.js";
import { objectivesCard, quartersCard, scoreCard } from "./scoring.js";
import { rollOffLine, setupCard } from "./setup.js";

function tiebreakerCard(screen) {
  return html`<section class="card stack">
    ${rollOffLine(screen, "dispute", _("Roll the tiebreaker"), () => [die(6)])}
    ${note(_("Cannot agree on a rule? Say which reading is first. It holds on 1 to 3, and the other on 4 to 6."))}
  </section>`;
}

function linksCard(screen) {
  const { battle, play } = screen;
  const { store, log, setup } = play;
  const canInvite = play.side === 0 && !log.isFinished();
  const invitation = battleAddress(store.slug, "invite");
  const links = () =>
    html`
      ${when(canInvite, () => html`<a class="button" href=${invitation}>${_("Play on two phones")}</a>`)}
      <a class="button" href=${setup.result_link}>${_("Result page")}</a>
    `;
  const hasEnded = isOver(battle) && (!log.hasTwoPhones || battle.ended_by.includes(play.side));

  return html`<section class="card stack">
    <h2>${_("This battle")}</h2>
    ${note(!setup.result_link && _("A result page and a second phone need the server to have this battle."))}
    <div class="button-row wrapping">
      ${when(setup.result_link, links)}
      ${when(!hasEnded, () => sheetButton(screen, "end", _("End the battle")))}
      ${sheetButton(screen, "delete", play.side ? _("Leave") : _("Delete"))}
    </div>
  </section>`;
}

export function tablePane(screen) {
  const { battle, play } = screen;
  const cards = isOver(battle)
    ? [scoreCard, linksCard, objectivesCard, quartersCard, setupCard]
    : [tiebreakerCard, setupCard, objectivesCard, quartersCard, scoreCard, linksCard];
  const waitsForTheOther = isOver(battle) && !play.log.isFinished();
  return html`<div class="table-pane stack">
    ${reminder(waitsForTheOther && _("The sealed figures count once both players have ended the battle."))}
    ${cards.map((card) => card(screen))}
  </div>`;
}
