// Every step of the battle, newest first, with its dice.
import { html } from "../../../vendor/lit-html.js";
import { momentOf, told, whySkipped } from "../telling.js";
import { _ } from "../text.js";
import { button, note, warning, when } from "./controls.js";
import { shownRoll } from "./dice.js";

function entryLine(screen, entry) {
  const { play } = screen;
  const { tap, before, status } = entry;
  const undo = () => screen.tapOnce({ do: "undo", target: tap.id });
  const text = told(play, entry);
  return html`<li class=${status}>
    <div>
      <small class="soft">
        ${_("Turn %(turn)s · %(phase)s", momentOf(tap, before))}
        ${when(tap.by !== play.side, () => ` · ${_("the other phone")}`)}
      </small>
      <p class="told">${text}</p>
      ${warning(status === "skipped" && _("Skipped. %(why)s", { why: whySkipped(entry.reason, tap) }))}
      ${note(status === "undone" && _("Undone."))} ${tap.rolls.map((roll) => shownRoll(roll))}
    </div>
    ${when(play.canUndo(entry), () => button(_("Undo"), undo, { label: _("Undo: %(step)s", { step: text }) }))}
  </li>`;
}

export function logPane(screen) {
  const { entries } = screen.play.log;
  // An undo shows on the step that it undid, unless it was itself skipped.
  const shown = entries.slice(-screen.logLength).filter(({ tap, status }) => tap.do !== "undo" || status === "skipped");
  const showMore = () => screen.showEarlierSteps();
  return html`<section class="log-pane" aria-label=${_("Log")}>
    ${note(!entries.length && _("Nothing has happened yet. Every step will be listed here."))}
    <ol>
      ${shown.reverse().map((entry) => entryLine(screen, entry))}
    </ol>
    ${when(entries.length > screen.logLength, () => button(_("Show earlier steps"), showMore))}
  </section>`;
}
