// Asks before a clearing that would lose something, in templates/device/unsent_warning.html.

import { countUnsent } from "./clearing.js";

const warning = document.getElementById("unsent-warning");

// Calls `clear` at once if all has been sent, and otherwise when the player says yes.
export function warnThen(clear) {
  const count = countUnsent();
  if (count === 0) return clear();

  const [keepButton, loseButton] = warning.querySelectorAll("button");
  const asker = document.activeElement;
  keepButton.onclick = () => {
    warning.hidden = true;
    asker.focus();
  };
  loseButton.onclick = () => {
    warning.hidden = true;
    clear();
  };
  warning.querySelector("[data-count]").textContent = count;
  warning.hidden = false;
  keepButton.focus();
  warning.scrollIntoView({ block: "nearest" });
}
