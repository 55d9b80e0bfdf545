// The page is always what the server last drew, with the commands that it has not yet answered laid over it.

import * as outbox from "../outbox.js";
import { word } from "../words.js";
import { showFigures, showStepPrices } from "./figures.js";
import { controlOf, editor, isBeingTypedIn } from "./page.js";

const NEW_ROW = "NEWROW"; // stands for the id in a blank row

export function showPending() {
  resetControls();
  for (const command of outbox.all()) {
    showEdit(command);
    if (!command.refusal) showEffect(command);
  }
  showFigures();
}

// The box that is being typed in is left alone.
function resetControls() {
  for (const control of editor()?.elements ?? []) {
    if (control.type === "checkbox" || control.type === "radio") {
      if (control.checked !== control.defaultChecked) control.checked = control.defaultChecked;
    } else if ("stored" in control.dataset) {
      control.isEdited = false;
      setValue(control, control.dataset.stored);
    }
  }
}

function setValue(control, value) {
  if (control.value === value || isBeingTypedIn(control)) return;
  control.value = value;
  if (control === document.activeElement && control.inputMode === "numeric") control.select();
  if (control.dataset.changes) showStepPrices(control);
}

// Refused text stays in its box, to be put right. A refused choice goes back.
function showEdit(command) {
  const control = controlOf(command);
  if (!control) return;
  const { text, key, off } = command.values;
  if (text !== undefined) {
    control.isEdited = true;
    setValue(control, text);
  } else if (command.refusal) {
    return;
  } else if (control.matches("select")) {
    setValue(control, key);
  } else {
    control.checked = !off;
    untickRivals(control);
  }
}

export function untickRivals(input) {
  if (!input.checked || !input.dataset.rivals) return;
  for (const id of input.dataset.rivals.split(" ")) {
    const rival = document.getElementById(id);
    if (rival && !rival.disabled) rival.checked = false;
  }
}

// What a button does to the page at the tap, so that its reply has nothing left to move. Each can be done again.

const EFFECTS = {
  hide(element) {
    element.hidden = true;
  },

  // It keeps its room, so that no other row's button comes under the finger.
  remove(element) {
    const { removal, worth } = element.dataset;
    if (removal || worth) element.dataset.pendingChange = removal ?? `[0, 0, ${-worth}]`;
    markGone(element);
  },

  copy(card, command) {
    if (document.getElementById(`copy-${command.id}`)) return;
    const copy = card.cloneNode(true);
    copy.querySelector("details").remove();
    copy.id = `copy-${command.id}`;
    copy.inert = true;
    copy.dataset.pendingChange = `[0, 0, ${card.dataset.worth}]`;
    card.after(copy);
  },

  move(card, { effect, values }) {
    const neighbour = document.getElementById(effect.neighbour);
    // The neighbour is the one to move, since moving the card would take the focus from its button.
    if (neighbour && values.direction === "up") card.after(neighbour);
    else if (neighbour) card.before(neighbour);
  },

  addRow(rows, command) {
    if (document.getElementById(`row-${command.values.row}`)) return;
    const blank = rows.querySelector("template").innerHTML;
    rows.firstElementChild.insertAdjacentHTML("beforeend", blank.replaceAll(NEW_ROW, command.values.row));
    rows.firstElementChild.lastElementChild.dataset.addedBy = command.id;
  },
};

export function showEffect(command) {
  const { effect } = command;
  if (!effect || effect.page !== document.getElementById("page").dataset.address) return;
  const element = document.getElementById(effect.on);
  if (element) EFFECTS[effect.kind](element, command);
}

function markGone(element) {
  element.dataset.gone = word("removed");
  for (const part of element.children) part.inert = true;
}

// Whether an element that a reply no longer has must stay, so that the controls after it do not move.
export function keepsItsRoom(element) {
  const isStillBeingAdded = outbox.waiting().some((command) => command.id === element.dataset.addedBy);
  if (isStillBeingAdded) return true;
  const wasRetired = element.matches(".option, .stepper") && element.offsetParent !== null;
  if (!wasRetired && !("gone" in element.dataset)) return false;
  markGone(element);
  delete element.dataset.pendingChange;
  for (const control of element.querySelectorAll("input")) {
    control.defaultChecked = control.checked;
    if ("stored" in control.dataset) control.dataset.stored = control.value;
  }
  return true;
}

export function clearAwayGone() {
  for (const element of document.querySelectorAll("[data-gone]:not([data-pending-change])")) element.remove();
}
