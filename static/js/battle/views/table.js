// The Table pane: the tiebreaker, the set-up, the score, and what can be done with the battle as a whole.
import { html } from "../../../vendor/lit-html.js";
import { battleAddress } from "../addresses.js";
import { die } from "../engine/dice.js";
import { isOver } from "../engine/state.js";
import { _ } from "../text.js";
import { button, when } from "./controls.js";
import { objectivesCard, quartersCard, scoreCard } from "./scoring.js";
import { rollOffLine, setupCard } from "./setup.js";

function tiebreakerCard(screen) {
  return html`<section class="card stack">
    ${rollOffLine(screen, "dispute", _("Roll the tiebreaker"), () => [die(6)])}
    <p class="soft">${_("Cannot agree on a rule? Say which reading is first. It holds on 1 to 3, and the other on 4 to 6.")}</p>
  </section>`;
}

function linksCard(screen) {
  const { battle, play } = screen;
  const { store, log, setup } = play;
  const canInvite = play.side === 0 && !log.isFinished();
  const links = () => html`
    ${when(canInvite, () => html`<a class="button" href=${battleAddress(store.slug, "invite")}>${_("Play on two phones")}</a>`)}
    <a class="button" href=${setup.result_link}>${_("Result page")}</a>
  `;
  const hasEnded = isOver(battle) && (!log.hasTwoPhones || battle.ended_by.includes(play.side));

  return html`<section class="card stack">
    <h2>${_("This battle")}</h2>
    ${when(!setup.result_link, () => html`<p class="soft">${_("Once the server has this battle, it gets a result page and a second phone can join.")}</p>`)}
    <div class="button-row wrapping">
      ${when(setup.result_link, links)}
      ${when(!hasEnded, () => button(_("End the battle"), () => screen.openSheet("end"), { opens: "end" }))}
      ${button(play.side ? _("Leave") : _("Delete"), () => screen.openSheet("delete"), { opens: "delete" })}
    </div>
  </section>`;
}

export function tablePane(screen) {
  const { battle, play } = screen;
  const isStarting = battle.turn === 1 && battle.phase === "initiative";
  const waitsForTheOther = isOver(battle) && !play.log.isFinished();
  const waiting = () => html`<p class="notice">${_("The sealed figures count once both players have ended the battle.")}</p>`;
  const cards = isOver(battle)
    ? [when(waitsForTheOther, waiting), scoreCard(screen), linksCard(screen), objectivesCard(screen), quartersCard(screen), setupCard(screen)]
    : [tiebreakerCard(screen), when(!isStarting, () => scoreCard(screen)), setupCard(screen), objectivesCard(screen), quartersCard(screen), linksCard(screen)];
  return html`<div class="table-pane stack">${cards}</div>`;
}
