// The Table pane: the set-up, the score, and what can be done with the battle as a whole.
import { html } from "../../../vendor/lit-html.js";
import { battleAddress } from "../addresses.js";
import { isOver, OWN } from "../engine/state.js";
import { mayDelete } from "../sheets/ending.js";
import { _ } from "../text.js";
import { note, reminder, sheetButton, when } from "./controls.js";
import { objectivesCard, quartersCard, scoreCard } from "./scoring.js";
import { setupCard } from "./setup.js";

function linksCard(screen) {
  const { battle, play } = screen;
  const { store, log, setup } = play;
  const canInvite = play.side === OWN && !setup.event_page && !log.isFinished();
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
      ${when(setup.event_page, () => html`<a class="button" href=${setup.event_page}>${_("The event")}</a>`)}
      ${when(setup.result_link, links)}
      ${when(!hasEnded, () => sheetButton(screen, "end", _("End the battle")))}
      ${sheetButton(screen, "delete", mayDelete(play) ? _("Delete") : _("Leave"))}
    </div>
  </section>`;
}

function backToTheEvent(play) {
  return html`
    <section class="card stack">
      <p>${_("Your page in the event shows when this score has arrived. It counts once both of you agree.")}</p>
      <a class="button primary" href=${play.setup.event_page}>${_("Back to the event")}</a>
    </section>
  `;
}

export function tablePane(screen) {
  const { battle, play } = screen;
  const isStarting = battle.turn === 1 && battle.phase === "initiative";
  const cards = isStarting && !isOver(battle)
    ? [setupCard, objectivesCard, quartersCard, scoreCard, linksCard]
    : [scoreCard, objectivesCard, quartersCard, linksCard, setupCard];
  const holdsNothing = isOver(battle) && play.log.hasSeals() && !Object.keys(battle.holders).length;
  const waitsForTheOther = isOver(battle) && !play.log.isFinished();
  return html`<div class="table-pane stack">
    ${reminder(waitsForTheOther && _("The sealed figures count once both players have ended the battle."))}
    ${reminder(holdsNothing && _("Nobody holds a quarter. If somebody does, say so below, and the score will follow."))}
    ${when(play.setup.event_page && play.log.isFinished(), () => backToTheEvent(play))}
    ${cards.map((card) => card(screen))}
  </div>`;
}
