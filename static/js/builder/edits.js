// Turns what a player does to a form's controls into commands.

import * as outbox from "../outbox.js";
import { showFigures, showStepPrices } from "./figures.js";
import { editor, isSameControl, isTypingBox, linkTo, page } from "./page.js";
import { untickRivals } from "./pending.js";

const TYPING_PAUSE_MS = 300;

let run = outbox.newId(); // a run of typing is one step to undo; it ends when the focus moves
let textAtStart = null; // of the run
let textBefore = null; // what the focused box held before its latest change

function valuesOf(control) {
  const row = control.closest("[data-row]");
  const values = { field: control.name };
  if (row) Object.assign(values, { rows: row.closest("[data-rows]").dataset.rows, row: row.dataset.row });

  if (isTypingBox(control)) return { ...values, key: control.dataset.key ?? "", text: control.value };
  if (control.matches("select") || control.checked) return { ...values, key: control.value };
  return { ...values, key: control.value, off: "on" };
}

function labelOf(control) {
  const label = control.labels[0];
  const name = (label?.querySelector("b") ?? label)?.textContent ?? control.getAttribute("aria-label");
  return `${page().subject} · ${name.trim()}`;
}

function commandFor(control) {
  return {
    address: editor().dataset.command,
    values: valuesOf(control),
    control: control.id,
    label: labelOf(control),
    link: linkTo(control),
    isLongText: control.matches("textarea"),
  };
}

// A newer value takes the place of one that was refused, or that is last in the queue and has not left yet.
function replacedBy(command, isTyped) {
  const last = outbox.waiting().pop();
  const isUnsentTyping = isTyped && last && !last.wasSent && isSameControl(last, command) && last.values.run === run;
  if (isUnsentTyping) return last;
  return outbox.refused().find((earlier) => isSameControl(earlier, command));
}

function send(control, isTyped) {
  const command = commandFor(control);
  const replaced = replacedBy(command, isTyped);
  if (isTyped) command.values.run = run;
  // The 2 of "2.5k" may be stored by the time that the whole is refused.
  if (isTyped && control.inputMode === "numeric") command.textIfDiscarded = textAtStart;
  if ("text" in control.dataset) {
    command.values.was = replaced?.values.was ?? textBefore ?? control.dataset.stored;
    if (control === document.activeElement) textBefore = control.value;
  }
  if (replaced) outbox.forget(replaced.id);

  control.isEdited = true;
  if (control.dataset.changes) showStepPrices(control);
  untickRivals(control);
  showFigures();
  outbox.add(command, isTyped ? TYPING_PAUSE_MS : 0);
}

// A refused edit is dropped if its control has a newer one, whose text then started from where this one's did.
export function passOverIfOutdated(answered) {
  const refusal = outbox.refused().find((command) => command.id === answered.id);
  const newer = refusal && outbox.waiting().find((command) => isSameControl(command, refusal));
  if (!newer) return;
  if ("was" in newer.values) outbox.store({ ...newer, values: { ...newer.values, was: refusal.values.was } });
  outbox.forget(refusal.id);
}

function step(button) {
  const box = button.closest(".stepper").querySelector("input");
  const from = /^\d+$/.test(box.value) ? Number(box.value) : Number(box.dataset.stored);
  const wanted = "usual" in button.dataset ? Number(button.dataset.usual) : from + Number(button.dataset.by);
  const to = String(Math.min(Math.max(wanted, box.dataset.lowest), box.dataset.highest));
  if (to === box.value) return;
  box.value = to;
  send(box, false);
}

function isField(element) {
  return Boolean(element.name) && Boolean(editor()?.contains(element));
}

// Whatever a quick player changed before this script had loaded.
function changedControls() {
  return [...(editor()?.elements ?? [])].filter(isField).filter((control) => {
    if (control.type === "checkbox") return control.checked !== control.defaultChecked;
    if (control.type === "radio") return control.checked && !control.defaultChecked;
    return "stored" in control.dataset && control.value !== control.dataset.stored;
  });
}

export function start() {
  for (const control of changedControls()) send(control, isTypingBox(control));

  document.addEventListener("input", ({ target }) => {
    if (isField(target)) send(target, isTypingBox(target));
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".stepper button");
    if (button) step(button);
  });

  document.addEventListener("focusin", ({ target }) => {
    run = outbox.newId();
    textAtStart = target.value ?? null;
    textBefore = textAtStart;
    // So that typing 16 into a box that holds 0 gives 16, wherever it was tapped.
    if (target.inputMode === "numeric") target.select();
  });

  document.addEventListener("beforeinput", ({ target }) => (textBefore = target.value));

  // A tap would put the caret back in after the focus has selected everything.
  document.addEventListener("mousedown", (event) => {
    const box = event.target;
    if (box.inputMode !== "numeric" || box === document.activeElement) return;
    event.preventDefault();
    box.focus();
  });

  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.matches("input")) outbox.sendNow();
  });
}
