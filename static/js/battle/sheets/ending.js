// The sheets that end a battle: by the die, by agreement, or by deleting it.
import { html } from "../../../vendor/lit-html.js";
import { BATTLES_ADDRESS } from "../addresses.js";
import { die } from "../engine/dice.js";
import { _ } from "../text.js";
import { button, chips, setter, when } from "../views/controls.js";

const FACES = [1, 2, 3, 4, 5, 6];

export function endRollSheet({ battle }, draft) {
  const endsOn = battle.rules.ends_on[battle.turn];
  const rule = endsOn === 1
    ? _("Roll a D6. On a 1 the battle ends.")
    : _("Roll a D6. On %(endsOn)s or less the battle ends.", { endsOn });
  const verdict = draft.die <= endsOn ? _("The battle ends.") : _("The battle goes on.");
  return {
    title: _("Does the battle end?"),
    content: html`<div class="card stack">
        <p>${rule}</p>
        ${chips(_("The die"), FACES.map((face) => [face, face]), draft.die, setter(draft, "die"))}
        ${button(_("Roll"), () => (draft.die = die(6)))}
      </div>
      ${when(draft.die, () => html`<p class="card outcome" aria-live="polite"><strong>${verdict}</strong></p>`)}`,
    tap: draft.die ? { do: "roll", amount: draft.die } : null,
    waitingFor: draft.die ? "" : _("Pick what you rolled, or roll."),
  };
}

export function endSheet({ play }) {
  const whenShown = play.log.hasTwoPhones
    ? _("The sealed figures are shown once both players have ended it. They cannot be sealed again.")
    : _("This shows the sealed figures. They cannot be sealed again.");
  return {
    title: _("End the battle?"),
    content: html`<div class="card stack">
      <p>${_("The score is counted as the battle stands now.")}</p>
      ${when(play.log.hasSeals(), () => html`<p>${whenShown}</p>`)}
    </div>`,
    tap: { do: "end" },
    applyLabel: _("End the battle"),
  };
}

export function deleteSheet(screen) {
  const { play, connection } = screen;
  const isGuest = play.side === 1;
  const remove = async () => {
    screen.guard();
    if (await connection.remove()) return location.replace(BATTLES_ADDRESS);
    screen.say(_("That needs the server, which did not answer. Nothing was deleted."));
    screen.draw();
  };
  const what = isGuest
    ? _("It goes from your list and from this device. Your opponent keeps it.")
    : _("Its log and its result page go for good, for both players.");
  return {
    title: isGuest ? _("Leave this battle?") : _("Delete this battle?"),
    content: html`<p class="card">${what}</p>`,
    act: remove,
    applyLabel: isGuest ? _("Leave it") : _("Delete it"),
  };
}
