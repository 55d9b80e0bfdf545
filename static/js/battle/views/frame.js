// The frame of the battle page: the heading, the tabs, and which panes show.
import { html } from "../../../vendor/lit-html.js";
import { BATTLES_ADDRESS } from "../addresses.js";
import { isOver, otherSide } from "../engine/state.js";
import { phaseLabel } from "../telling.js";
import { _, ngettext, points } from "../text.js";
import { button, when } from "./controls.js";
import { logPane } from "./log.js";
import { age, notices } from "./notices.js";
import { sheet } from "./sheet.js";
import { tablePane } from "./table.js";
import { phaseLine } from "./phase.js";
import { actionBar } from "./turn.js";
import { armyPane } from "./units.js";

function savingState({ play, connection }) {
  const waiting = play.unconfirmed.size;
  const isOnline = ["online", "unknown"].includes(connection.state);
  if (isOnline) return waiting || play.store.isOnlyHere() ? _("Saving…") : _("Saved");

  const state = connection.state === "offline" ? _("Offline") : _("Not saved");
  return waiting
    ? ngettext("%(state)s · %(count)s to send", "%(state)s · %(count)s to send", waiting, { state })
    : state;
}

function title({ battle, play }) {
  if (!isOver(battle)) return _("Turn %(turn)s · %(phase)s", { turn: battle.turn, phase: phaseLabel(battle) });
  return play.log.isFinished() ? _("Battle over") : _("Battle ending");
}

export function plainHeading() {
  return html`<h1>${_("A battle")}</h1>`;
}

export function heading(screen) {
  const { play } = screen;
  const [own, enemy] = [play.side, otherSide(play.side)].map((side) => points(play.log.score(side).total));
  return html`
    <a class="way-out" href=${BATTLES_ADDRESS} aria-label=${_("All battles")}>‹</a>
    <div class="state-of-play">
      <h1>${title(screen)}</h1>
      <span id="score">${_("%(own)s to %(enemy)s", { own, enemy })}</span>
    </div>
    <span id="saving">${savingState(screen)}</span>
  `;
}

function tabs(screen, shown, current) {
  const labels = { yours: _("Yours"), theirs: _("Theirs"), table: _("Table"), log: _("Log") };
  const tab = (key) => {
    const show = () => screen.showTab(key);
    return html`<button type="button" aria-pressed=${key === current} @click=${show}>${labels[key]}</button>`;
  };
  return html`<div class="pane-tabs" role="group" aria-label=${_("What to show")}>${shown.map(tab)}</div>`;
}

function pane(screen, tab) {
  if (tab === "table") return tablePane(screen);
  if (tab === "log") return logPane(screen);
  return armyPane(screen, tab === "yours" ? screen.play.side : otherSide(screen.play.side));
}

function setupHint(screen) {
  const isUntouched = screen.play.log.entries.length === 0 && screen.tab !== "table";
  const link = button(_("Set up the table first?"), () => screen.showTab("table"), { kind: "as-link" });
  return when(isUntouched, () => html`<p class="how-old">${link}</p>`);
}

function narrow(screen) {
  if (screen.sheet) return sheet(screen);
  return html`
    ${tabs(screen, ["yours", "theirs", "table", "log"], screen.tab)}
    ${phaseLine(screen)}
    ${pane(screen, screen.tab)}
    ${setupHint(screen)} ${age(screen)} ${actionBar(screen)}
  `;
}

function wide(screen) {
  const tab = screen.tab === "log" ? "log" : "table";
  const third = () => [actionBar(screen), phaseLine(screen), tabs(screen, ["table", "log"], tab), pane(screen, tab)];
  return html`<div class="three-panes">
    ${pane(screen, "yours")} ${pane(screen, "theirs")}
    <div class="third-pane">${screen.sheet ? sheet(screen) : third()} ${age(screen)}</div>
  </div>`;
}

export function frame(screen) {
  return html`
    ${notices(screen)} ${screen.isWide ? wide(screen) : narrow(screen)}
    <div class="last-step" role="status">${when(screen.message, () => html`<p>${screen.message}</p>`)}</div>
  `;
}

export function missingBattle() {
  return html`
    <div class="card stack narrow">
      <h2>${_("This battle is not here")}</h2>
      <p>${_("It was deleted or is somebody else's, or this device has no copy of it.")}</p>
      <p><a href=${BATTLES_ADDRESS}>${_("See your battles")}</a></p>
    </div>
  `;
}
