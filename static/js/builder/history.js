// Undo and Redo. Only the server knows the steps, so these take care never to queue a tap whose step is not known.

import * as outbox from "../outbox.js";
import { currentTrouble } from "../requests.js";
import { word } from "../words.js";
import { closeMenus } from "./buttons.js";
import { isTypingBox, page } from "./page.js";
import { showPending } from "./pending.js";
import { showNotice } from "./status.js";

function press(button) {
  if (currentTrouble() || !navigator.onLine) return pressWithNoServer(button);

  // While commands wait, the page cannot know which step is next, or whether there is one.
  const isSettled = !document.body.classList.contains("provisional");
  if (isSettled && button.getAttribute("aria-disabled") === "true") return;
  const values = isSettled ? { step: button.dataset.step } : {};
  const label = button.querySelector(".words").textContent;
  outbox.add({ address: button.dataset.command, values, label, link: page().address, history: button.id });
}

// A choice that has never left the browser can be taken back here.
function pressWithNoServer(button) {
  const last = outbox.waiting().pop();
  const isUnsentChoice = last?.control && !last.wasSent && !last.values.run && last.link.startsWith(page().army);
  if (button.id !== "undo" || !isUnsentChoice) return showNotice(word("needsConnection"));
  outbox.discard(last);
  showPending();
  showNotice(`${word("takenBack")} ${last.label}`);
}

// A refused command made no step, so an Undo that waits behind it would take back some other.
export function dropHistoryBehind(refused) {
  const waiting = outbox.waiting();
  if (refused.control && waiting[0]?.history === "undo") outbox.forget(refused.id);
  for (const command of waiting) {
    if (command.history) outbox.forget(command.id);
  }
}

// In a box, the keys are left to undo its typing.
function pressByKeyboard(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTypingBox(event.target)) return;
  event.preventDefault();
  closeMenus();
  press(document.getElementById(key === "y" || event.shiftKey ? "redo" : "undo"));
}

export function start() {
  document.addEventListener("keydown", pressByKeyboard);
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("#undo, #redo");
    if (button) press(button);
  });
}
