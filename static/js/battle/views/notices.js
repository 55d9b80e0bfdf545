// What the player must know or decide before playing on.
import { html } from "../../../vendor/lit-html.js";
import { ageOf } from "../../device/ages.js";
import { currentTrouble } from "../../requests.js";
import { told, whySkipped } from "../telling.js";
import { _, ngettext } from "../text.js";
import { button, when } from "./controls.js";

function dispute(screen, later) {
  const { play } = screen;
  const keep = (entry) => screen.tapOnce({ do: "keep", target: later.tap.id, amount: entry === later ? 1 : 0 });
  const option = (entry) => {
    const label = entry.tap.by === play.side ? _("Keep yours") : _("Keep theirs");
    return html`<li><span>${told(play, entry)}</span> ${button(label, () => keep(entry))}</li>`;
  };
  return html`
    <section class="notice dispute" role="alert">
      <p><strong>${_("This was entered on both phones. Which do you keep?")}</strong></p>
      <ul>
          ${[later.rival, later].map(option)}
        </ul>
    </section>
  `;
}

// The player saw these taps count, until the other phone's came in ahead. One with no phase is not from this page.
function skipped(screen) {
  const { play } = screen;
  const isNews = ({ tap, status, reason }) =>
    status === "skipped" && reason !== "twice" && tap.by === play.side && tap.phase && !screen.notedSkips.has(tap.id);
  const entries = play.log.entries.slice(-screen.logLength).filter(isNews);
  if (!entries.length) return "";

  const count = ngettext(
    "%(count)s of your steps was skipped.",
    "%(count)s of your steps were skipped.",
    entries.length,
  );
  const newest = entries[entries.length - 1];
  return html`<section class="notice" role="alert">
    <p>
      <strong>${count}</strong>
      ${told(play, newest)} ${whySkipped(newest.reason, newest.tap)}
    </p>
    ${button(_("OK"), () => screen.noteSkips(entries))}
  </section>`;
}

function refusal({ play, connection }, command) {
  const isTheBattle = command.id === play.store.beginningId;
  const what = isTheBattle ? _("This battle is not saved on the server.") : _("A step was not saved.");
  const tryAgain = button(_("Try again"), () => connection.beginAgain(command));
  return html`<section class="notice error" role="alert">
    <p>${what} ${command.refusal.reason}</p>
    ${isTheBattle ? tryAgain : button(_("OK"), () => connection.dismiss(command))}
  </section>`;
}

function trouble({ play, connection }) {
  if (!play.hasRoom && play.unconfirmed.size) {
    return _("This browser cannot store steps. Keep this page open until it says Saved.");
  }
  if (connection.state === "gone") {
    return _("The server no longer has this battle. What you do here stays on this device.");
  }
  if (connection.state === "signed-out") {
    return _("You are signed out. Your steps wait on this device until you sign in again.");
  }
  if (currentTrouble() === "no-room") return _("The server has no room left. Your steps wait on this device.");
  if (currentTrouble() === "expired") {
    return _("This page has expired, or cookies are blocked. Your steps wait on this device.");
  }
  return "";
}

export function notices(screen) {
  const problem = trouble(screen);
  return html`<div class="battle-notices">
    ${when(problem, () => html`<p class="notice error" role="alert">${problem}</p>`)}
    ${screen.connection.refusals.map((command) => refusal(screen, command))}
    ${[...screen.play.log.disputed].slice(0, 1).map((entry) => dispute(screen, entry))} ${skipped(screen)}
  </div>`;
}

// This goes below the units, so that a signal which comes and goes moves no button.
export function age({ play, connection }) {
  if (connection.state !== "offline") return "";
  const heardAt = play.store.read("heard")?.at;
  const text = heardAt
    ? _("No signal. The server last answered %(age)s.", { age: ageOf(heardAt) })
    : _("No signal. This battle is kept on this device until there is one.");
  const canBeOnTwoPhones = play.log.hasTwoPhones || play.setup.event_page;
  const warning = canBeOnTwoPhones ? _("Enter each wound on one phone only: the two are added up later.") : "";
  return html`<p class="how-old">${text} ${warning}</p>`;
}
