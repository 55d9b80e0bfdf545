// The page "This device": says what is held, and forgets it.

import { ageOf } from "./ages.js";
import { countUnsent, forgetDevice, holdAgain, isForgotten } from "./clearing.js";
import { showHeldLinks } from "./held_links.js";
import { heldEntries } from "./holdings.js";
import { warnThen } from "./unsent_warning.js";

function stateOf(entries) {
  if (isForgotten()) return "forgotten";
  if (!navigator.serviceWorker) return "unable";
  return entries.length ? "holding" : "empty";
}

async function show() {
  const entries = await heldEntries();
  const state = stateOf(entries);
  for (const part of document.querySelectorAll("[data-in-state]")) part.hidden = part.dataset.inState !== state;
  if (entries.length) {
    const oldest = Math.min(...entries.map((entry) => entry.checkedAt));
    document.getElementById("oldest-copy").textContent = ageOf(oldest);
  }

  const unsent = countUnsent();
  document.getElementById("unsent").hidden = unsent === 0;
  document.querySelector("#unsent [data-count]").textContent = unsent;
  await showHeldLinks();
}

async function forget() {
  await forgetDevice();
  await show();
  document.getElementById("hold-again").focus();
}

document.getElementById("forget").addEventListener("click", () => warnThen(forget));
document.getElementById("hold-again").addEventListener("click", () => {
  holdAgain();
  show();
});
document.addEventListener("outbox:change", show);
navigator.serviceWorker?.addEventListener("message", show);
show();
