// The sheets that end a battle: by the die, by agreement, or by deleting it.
import { html } from "../../../vendor/lit-html.js";
import { BATTLES_ADDRESS } from "../addresses.js";
import { die } from "../engine/dice.js";
import { OWN } from "../engine/state.js";
import { _ } from "../text.js";
import { button, chips, reminder, setter, when } from "../views/controls.js";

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

export function endSheet({ battle, play }) {
  const holdsNothing = play.log.hasSeals() && !Object.keys(battle.holders).length;
  const whenShown = play.log.hasTwoPhones
    ? _("The sealed figures are shown once both players have ended it. They cannot be sealed again.")
    : _("This shows the sealed figures. They cannot be sealed again.");
  return {
    title: _("End the battle?"),
    content: html`<div class="card stack">
      <p>${_("The score is counted as the battle stands now.")}</p>
      ${when(play.log.hasSeals(), () => html`<p>${whenShown}</p>`)}
      ${reminder(holdsNothing && _("Nobody holds a quarter yet. If somebody does, say so under Table first."))}
    </div>`,
    tap: { do: "end", ...play.moment() }, // it ends the battle in whatever phase the other phone has reached
    applyLabel: _("End the battle"),
  };
}

// In an event's battle the two players are equals, and each can only leave.
export function mayDelete(play) {
  return play.side === OWN && !play.setup.event_page;
}

function whatIsLost(play) {
  if (mayDelete(play)) return _("Its log and its result page go for good, for both players.");
  return play.setup.event_page
    ? _("It goes from your list and from this device. It is deleted once both players have left.")
    : _("It goes from your list and from this device. You cannot join it again. Your opponent keeps it.");
}

export function deleteSheet(screen, draft) {
  const { play, connection } = screen;
  const isGuest = !mayDelete(play);
  const remove = async () => {
    draft.isAsking = true;
    if (await connection.remove()) return location.replace(BATTLES_ADDRESS);
    draft.isAsking = false;
    screen.say(_("The server did not answer. Try again when there is a signal."));
    screen.draw();
  };
  return {
    title: isGuest ? _("Leave this battle?") : _("Delete this battle?"),
    content: html`<p class="card">${whatIsLost(play)}</p>`,
    act: draft.isAsking ? null : remove,
    waitingFor: draft.isAsking ? _("Waiting for the server…") : "",
    applyLabel: isGuest ? _("Leave it") : _("Delete it"),
  };
}
