// The frame of a sheet: a form that takes the place of the units until it is applied or cancelled.
//
// Each kind of sheet is a function of the screen and the draft, which is what the player has entered so far. It gives
// { title, content, tap, waitingFor } and a few options. `waitingFor` says in words why there is no tap yet.
// A sheet that does something other than a tap gives `act` in its place.
import { html } from "../../../vendor/lit-html.js";
import { isOver } from "../engine/state.js";
import { castSheet } from "../sheets/cast.js";
import { deleteSheet, endRollSheet, endSheet } from "../sheets/ending.js";
import { enemySheet } from "../sheets/enemy.js";
import { fightSheet } from "../sheets/fight.js";
import { objectiveSheet, sealSheet } from "../sheets/prizes.js";
import { shootSheet } from "../sheets/shoot.js";
import { testSheet } from "../sheets/test.js";
import { _ } from "../text.js";
import { button, note, when } from "./controls.js";

const SHEETS = {
  fight: fightSheet,
  shoot: shootSheet,
  cast: castSheet,
  test: testSheet,
  enemy: enemySheet,
  objective: objectiveSheet,
  seal: sealSheet,
  "end-roll": endRollSheet,
  end: endSheet,
  delete: deleteSheet,
};

// The other phone can end the battle while a sheet is open.
function partsOf(screen, kind, draft) {
  const isTooLate = isOver(screen.battle) && !["end", "delete"].includes(kind);
  if (!isTooLate) return SHEETS[kind](screen, draft);
  return { title: _("The battle has ended"), content: note(_("What you had entered here was not applied.")) };
}

function showWhatIsMissing(form) {
  const missing = form.querySelector(".count input:placeholder-shown, .break-test");
  missing?.scrollIntoView({ block: "center" });
}

export function sheet(screen) {
  const { kind, draft, moment } = screen.sheet;
  const parts = partsOf(screen, kind, draft);
  const { title, hidesTitle, content, tap, act, afterwards, waitingFor, isInvalid, applyLabel = _("Apply") } = parts;
  const isOff = !tap && !act && !isInvalid;

  const apply = (event) => {
    event.preventDefault();
    if (screen.isGuarded) return;
    if (isOff) {
      showWhatIsMissing(event.target);
    } else if (isInvalid) {
      draft.wasTried = true;
      screen.wantsFocus = '[aria-invalid="true"]';
    } else if (act) {
      act();
    } else if (screen.tap({ ...moment, ...tap })) {
      afterwards?.();
      screen.closeSheet();
    }
  };

  const applyButton = () => html`<button class="primary onward" aria-disabled=${isOff}>${applyLabel}</button>`;
  return html`<form class="sheet" data-sheet=${kind} novalidate @submit=${apply}>
    <h2 tabindex="-1" class=${hidesTitle ? "for-readers" : ""}>${title}</h2>
    ${content}
    <div class="action-bar">
      ${note(waitingFor)}
      <div class="button-row">
        ${button(_("Cancel"), () => screen.closeSheet())}
        ${when(!isOff || waitingFor, applyButton)}
      </div>
    </div>
  </form>`;
}
