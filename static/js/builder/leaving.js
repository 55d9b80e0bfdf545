// A link or a form that leaves the builder waits until the changes are saved, so that the next page shows them.

import * as outbox from "../outbox.js";
import { currentTrouble } from "../requests.js";
import { word } from "../words.js";
import { showNotice } from "./status.js";

let leave = null;
let refusalsBefore = 0;

function setLeave(action) {
  leave = action;
  document.body.classList.toggle("leaving", action !== null);
}

function waitThen(event, action) {
  const cannotBeSaved = ["signed-out", "expired", "no-room"].includes(currentTrouble());
  if (event.defaultPrevented || !outbox.waiting().length || cannotBeSaved) return;
  event.preventDefault();
  setLeave(action);
  refusalsBefore = outbox.refused().length;
  outbox.sendNow();
}

// The player stays if something went wrong, to see it.
function leaveIfSaved() {
  if (!leave) return;
  if (currentTrouble() || outbox.refused().length > refusalsBefore) {
    setLeave(null);
    if (currentTrouble() === "offline") showNotice(word("notOpened"));
  } else if (!outbox.waiting().length) {
    const action = leave;
    setLeave(null);
    action();
  }
}

export function start() {
  // A player who does something else meanwhile has changed their mind.
  for (const name of ["click", "input"]) document.addEventListener(name, () => setLeave(null), { capture: true });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (link && !opensElsewhere && !link.matches(".skip")) waitThen(event, () => location.assign(link.href));
  });
  document.addEventListener("submit", (event) => {
    if (event.target.method === "post") waitThen(event, () => event.submitter.click());
  });
  document.addEventListener("outbox:change", leaveIfSaved);
}
