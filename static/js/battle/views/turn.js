// The bar of actions, and the reminder of what happens in this phase.
import { html } from "../../../vendor/lit-html.js";
import { drawCards } from "../engine/dice.js";
import { profileOf } from "../engine/modifiers.js";
import { followingPhase, isInPlay, isOver, needsEndRoll } from "../engine/state.js";
import { toldInitiative } from "../telling.js";
import { _, allOf, ngettext } from "../text.js";
import { button, sheetButton, when } from "./controls.js";

// The sheet that each phase is mostly played with. Its button stands out.
const USUAL_SHEET = { magic: "cast", charges: "test", "move-and-fire": "shoot", combat: "fight" };

function onward(screen) {
  const { battle, play } = screen;
  const next = () => screen.tapOnce({ do: "next" });

  if (isOver(battle)) return button(_("See the score"), () => screen.showTab("table"), { kind: "onward primary" });
  if (needsEndRoll(battle)) {
    return sheetButton(screen, "end-roll", _("Roll: does the battle end?"), "onward");
  }
  if (battle.phase === "initiative" && !battle.initiatives[battle.turn]) {
    const draw = () => screen.tapOnce({ do: "draw", figures: drawCards(battle) });
    return html`${button(_("Draw initiative"), draw, { kind: "onward primary" })} ${button(_("Skip"), next)}`;
  }
  if (battle.phase !== "end") {
    return button(_("Next: %(phase)s", { phase: followingPhase(battle).label }), next, { kind: "onward" });
  }
  const isLast = battle.turn >= play.rules.last_turn;
  return button(isLast ? _("End the battle") : _("Next: Turn %(turn)s", { turn: battle.turn + 1 }), next, {
    kind: "onward",
  });
}

export function actionBar(screen) {
  const { battle, play } = screen;
  const sheets = { fight: _("Fight"), shoot: _("Shoot"), cast: _("Cast"), test: _("Test") };
  const opener = ([kind, label]) =>
    sheetButton(screen, kind, label, USUAL_SHEET[battle.phase] === kind ? "primary" : "");
  const last = play.lastOwnEntry();
  const undo = () => screen.tap({ do: "undo", target: last.tap.id });

  return html`<div class="action-bar">
    ${when(!isOver(battle), () => html`<div class="button-row">${Object.entries(sheets).map(opener)}</div>`)}
    <div class="button-row">
      ${button(html`<span aria-hidden="true">↶</span> ${_("Undo")}`, undo, { isOff: !last })} ${onward(screen)}
    </div>
  </div>`;
}

function unitsThatMatter(battle) {
  const ruleNames = (key) =>
    profileOf(battle, key)
      .reminders.filter(({ phase }) => phase === battle.phase)
      .map(({ name }) => name);
  return Object.entries(battle.pieces)
    .filter(([, piece]) => isInPlay(piece))
    .map(([key, piece]) => ({ name: piece.name, rules: ruleNames(key) }))
    .filter(({ rules }) => rules.length);
}

export function phaseReminder(screen) {
  const { battle } = screen;
  if (isOver(battle)) return "";

  const { steps } = battle.rules.phases.find(({ key }) => key === battle.phase);
  const units = unitsThatMatter(battle);
  const initiative = battle.initiatives[battle.turn];
  const count = units.length ? ngettext("%(count)s unit to remember", "%(count)s units to remember", units.length) : "";
  return html`<details class="phase-reminder">
    <summary>${_("Steps of this phase")} <span class="soft">${count}</span></summary>
    ${when(initiative, () => html`<p>${toldInitiative(initiative, battle)}</p>`)}
    <ol>
      ${steps.map((step) => html`<li>${step}</li>`)}
    </ol>
    ${units.map(({ name, rules }) => html`<p><b>${name}:</b> ${allOf(rules)}</p>`)}
  </details>`;
}
