// The bar of actions: the four sheets, Undo, and the way on to the next phase.
import { html } from "../../../vendor/lit-html.js";
import { drawCards } from "../engine/dice.js";
import { followingPhase, isOver, needsEndRoll } from "../engine/state.js";
import { _ } from "../text.js";
import { button, sheetButton, when } from "./controls.js";

// The sheet that each phase is mostly played with. Its button stands out.
const USUAL_SHEET = { magic: "cast", charges: "test", "move-and-fire": "shoot", combat: "fight" };

function onward(screen) {
  const { battle, play } = screen;
  const next = () => screen.tapOnce({ do: "next" });

  const isWaitedFor = isOver(battle) && !play.log.isFinished() && !battle.ended_by.includes(play.side);
  if (isWaitedFor) return sheetButton(screen, "end", _("End it on your side too"), "onward primary");
  if (isOver(battle)) return button(_("See the score"), () => screen.showTab("table"), { kind: "onward primary" });
  if (needsEndRoll(battle)) {
    return sheetButton(screen, "end-roll", _("Roll: does the battle end?"), "onward");
  }
  if (battle.phase === "initiative" && !battle.initiatives[battle.turn]) {
    const draw = () => {
      screen.tapOnce({ do: "draw", figures: drawCards(battle) });
      screen.guardNext();
    };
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
  const undo = () => screen.tapOnce({ do: "undo", target: last.tap.id });

  return html`<div class="action-bar">
    ${when(!isOver(battle), () => html`<div class="button-row">${Object.entries(sheets).map(opener)}</div>`)}
    <div class="button-row">
      ${button(html`<span aria-hidden="true">↶</span> ${_("Undo")}`, undo, { isOff: !last })} ${onward(screen)}
    </div>
  </div>`;
}
