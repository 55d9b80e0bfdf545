// Every step of the battle, newest first, with its dice.
import { html } from "../../../vendor/lit-html.js";
import { LOG_PAGE } from "../screen.js";
import { phaseLabel, told, whySkipped } from "../telling.js";
import { _ } from "../text.js";
import { button, when } from "./controls.js";
import { shownRoll } from "./dice.js";

function entryLine(screen, entry) {
  const { play } = screen;
  const { tap, before, status } = entry;
  const undo = () => {
    screen.tap({ do: "undo", target: tap.id });
    screen.guard();
  };
  const text = told(play, entry);
  return html`<li class=${status}>
    <div>
      <small class="soft">
        ${_("Turn %(turn)s · %(phase)s", { turn: before.turn, phase: phaseLabel(before) })}
        ${when(tap.by !== play.side, () => ` · ${_("the other phone")}`)}
      </small>
      <p class="told">${text}</p>
      ${when(status === "skipped", () => html`<p class="problem">${_("Skipped.")} ${whySkipped(entry.reason, tap)}</p>`)}
      ${when(status === "undone", () => html`<p class="soft">${_("Undone.")}</p>`)} ${tap.rolls.map((roll) => shownRoll(roll))}
    </div>
    ${when(play.canUndo(entry), () => button(_("Undo"), undo, { label: _("Undo: %(step)s", { step: text }) }))}
  </li>`;
}

export function logPane(screen) {
  const { entries } = screen.play.log;
  // An undo shows on the step that it undid, unless it was itself skipped.
  const shown = entries.slice(-screen.logLength).filter(({ tap, status }) => tap.do !== "undo" || status === "skipped");
  return html`<section class="log-pane" aria-label=${_("Log")}>
    ${when(!entries.length, () => html`<p class="card soft">${_("Nothing has happened yet. Every step will be listed here.")}</p>`)}
    <ol>
      ${shown.reverse().map((entry) => entryLine(screen, entry))}
    </ol>
    ${when(entries.length > screen.logLength, () => button(_("Show earlier steps"), () => (screen.logLength += LOG_PAGE)))}
  </section>`;
}
