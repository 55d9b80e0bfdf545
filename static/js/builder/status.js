// Says whether everything is saved, and shows each refused command: beside its box if that is in view, or in the tray.

import * as outbox from "../outbox.js";
import { currentTrouble } from "../requests.js";
import { word } from "../words.js";
import { setText } from "./figures.js";
import { controlOf, noteMove, page } from "./page.js";

export function showNotice(text) {
  if (!text) return;
  const line = document.createElement("span"); // a new element starts its fading afresh
  line.textContent = text;
  document.getElementById("toast").replaceChildren(line);
}

export function showStatus({ isProvisional }) {
  document.body.classList.toggle("provisional", isProvisional);
  showSaveState(isProvisional);
  for (const notice of document.querySelectorAll("[data-trouble]")) {
    notice.hidden = notice.dataset.trouble !== currentTrouble();
  }
  showWaitingSections();
  showRefusals();
}

// A line of the summary is the server's, so it must not pass for the truth while a change to its section waits.
function showWaitingSections() {
  const waitingAt = outbox.waiting().map((command) => command.link);
  for (const line of document.querySelectorAll("#summary a")) {
    line.classList.toggle("waiting", waitingAt.includes(page().address + line.hash));
  }
}

function showSaveState(isProvisional) {
  const count = outbox.waiting().length;
  const isHeldUp = currentTrouble() !== null;
  let state = isProvisional ? "saving" : "saved";
  if (outbox.refused().some((command) => command.control) || (isHeldUp && count)) state = "notSaved";

  const parts = [word(currentTrouble() === "offline" ? "offline" : state)];
  if (count > 1 || (count && isHeldUp)) parts.push(word("waiting", count));
  const indicator = document.getElementById("save-state");
  setText(indicator, parts.join(" · "));
  indicator.dataset.state = state;
}

// Refusals

function isConflict(command) {
  return typeof command.refusal.stored === "string";
}

function showRefusals() {
  for (const box of document.querySelectorAll("#editor [aria-invalid]")) box.removeAttribute("aria-invalid");
  for (const line of document.querySelectorAll("#editor .refusal")) line.remove();

  const forTheTray = outbox.refused().filter((command) => !showBesideItsBox(command));
  const tray = document.getElementById("refusals");
  const wanted = forTheTray.map((command) => `refusal-${command.id}`);
  for (const notice of [...tray.children]) {
    if (!wanted.includes(notice.id)) notice.remove();
  }
  for (const command of forTheTray) {
    if (!document.getElementById(`refusal-${command.id}`)) tray.append(noticeOf(command));
  }
}

// Gives whether that is all that the player needs.
function showBesideItsBox(command) {
  const box = "text" in command.values && controlOf(command);
  if (!box) return false;
  box.setAttribute("aria-invalid", "true");
  if (isConflict(command) || box.offsetParent === null) return false;
  const line = Object.assign(document.createElement("small"), { className: "refusal", role: "alert" });
  line.textContent = command.refusal.reason;
  box.closest(".has-note").append(line);
  return true;
}

function noticeOf(command) {
  const notice = document.getElementById("refusal-template").content.firstElementChild.cloneNode(true);
  notice.id = `refusal-${command.id}`;
  const { reason, stored } = command.refusal;
  const texts = { label: command.label, reason, typed: command.values.text, stored };
  for (const part of notice.querySelectorAll("[data-part]")) part.textContent = texts[part.dataset.part] ?? "";
  notice.querySelector("a").href = command.link;

  const applies = {
    typed: "text" in command.values,
    conflict: isConflict(command),
    joinable: isConflict(command) && command.isLongText,
    edit: Boolean(command.control) && !isConflict(command),
    retriable: Boolean(command.control) && !command.refusal.final,
    action: !command.control,
  };
  for (const part of notice.querySelectorAll("[data-for]")) part.hidden = !applies[part.dataset.for];
  return notice;
}

// The values to send again for each answer but "discard".
const ANSWERS = {
  retry: (values) => values,
  mine: (values, stored) => ({ ...values, was: stored }),
  both: (values, stored) => ({ ...values, was: stored, text: `${stored}\n${values.text}` }),
};

// Gives whether the click was on one of a refusal's buttons.
export function takeAnswerToRefusal(event) {
  const button = event.target.closest("[data-answer]");
  const command = button && outbox.refused().find(({ id }) => button.closest(".notice").id === `refusal-${id}`);
  if (!command) return false;
  noteMove();
  outbox.discard(command);
  const valuesFor = ANSWERS[button.dataset.answer];
  if (valuesFor) {
    const values = valuesFor({ ...command.values, run: "" }, command.refusal.stored);
    outbox.add({ ...command, id: outbox.newId(), values });
  } else if (typeof command.textIfDiscarded === "string") {
    const values = { ...command.values, text: command.textIfDiscarded };
    outbox.add({ ...command, id: outbox.newId(), values, textIfDiscarded: null });
  }
  return true;
}
