// Saves the editor as it changes, one request at a time. docs/architecture.md describes the exchange.
// A field stays in `unsaved` until the server has answered for its latest value, so no failure can lose it.

const form = document.getElementById("editor");
const TYPING_PAUSE = 250;
const RETRY_PAUSE = 10_000;
const REASONS = {
  0: "Muster cannot be reached.",
  403: "this page has expired, or cookies are blocked.",
  404: "this has been removed, or is no longer yours to edit.",
  413: "that is too much text.",
  429: "there were too many requests. Wait a moment.",
};

const unsaved = new Map(); // field -> the number of its latest change, oldest first
const invalid = new Map(); // field -> why the server refused it
const runs = new Map(); // field -> the run of typing that last changed it, which is one step to undo
const typedIn = new Map(); // field -> which of its boxes was typed in last, and so is likely at fault
const errands = []; // moves, and leaving the page: each waits until the edits before it are saved
let changes = 0;
let turn = 0;
let run = 0;
let sending = null; // what `unsaved` held when the request in flight left
let trouble = null; // { kind: "failed", reason } or { kind: "stale", version }
let timer;
let leaving = false;
let merging = false; // the player has chosen to add their changes to another tab's

const fieldOf = (control) => control.closest("[data-field]")?.dataset.field ?? control.name;
const isTyped = (control) => control.matches("textarea, input:not([type])");
const busy = () => unsaved.size > 0 || sending !== null;

function stamp() {
  return {
    csrfmiddlewaretoken: document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "", // signing in elsewhere renews it
    runs: [...runs].map((entry) => entry.join(":")).join(" "),
    held: [...document.querySelectorAll("[data-digest]")].map((part) => `${part.id}:${part.dataset.digest}`).join(" "),
    ...(merging && { base: document.getElementById("base").value }),
    tab: form.dataset.tab,
    turn: ++turn,
    version: form.dataset.version,
  };
}

function show() {
  const kind = trouble?.kind ?? (invalid.size ? "invalid" : null);
  for (const notice of document.querySelectorAll("[data-trouble]")) {
    notice.hidden = notice.dataset.trouble !== kind;
    const reason = notice.querySelector("[data-reason]");
    const text = trouble?.reason ?? [...invalid.values()].join(" ");
    if (reason && reason.textContent !== text) reason.textContent = text;
  }
  for (const control of form.querySelectorAll("textarea, input:not([type])")) {
    control.ariaInvalid = invalid.has(fieldOf(control)) && typedIn.get(fieldOf(control)) === control ? "true" : null;
  }
  const state = document.getElementById("save-state");
  const text = kind ? "Not saved" : busy() || errands.length ? "Saving…" : "Saved";
  if (state.textContent !== text) state.textContent = text;
  state.classList.toggle("problem", kind !== null);
}

function carryOn() {
  clearTimeout(timer);
  if (!sending && trouble?.kind !== "stale") {
    if (unsaved.size) {
      sending = new Map(unsaved);
      htmx.trigger(form, "save");
    } else if (errands.length) {
      errands.shift()();
    } else {
      trouble = null;
    }
  }
  show();
}

form.addEventListener("input", ({ target }) => {
  // The region no longer shows what the server sent, so it must be sent again even if nothing changes there.
  target.closest("[data-digest]")?.setAttribute("data-digest", "");
  if (target.dataset.sets) return; // controls.js passes it on to the fields themselves
  const field = fieldOf(target);
  unsaved.delete(field);
  unsaved.set(field, ++changes);
  if (isTyped(target) && !invalid.has(field)) typedIn.set(field, target);
  if (isTyped(target)) runs.set(field, run);
  else runs.delete(field);
  clearTimeout(timer);
  timer = setTimeout(carryOn, isTyped(target) ? TYPING_PAUSE : 0);
  show();
});
form.addEventListener("focusin", () => run++);
form.addEventListener("focusout", () => trouble || carryOn());
form.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.parameters, stamp(), { fields: [...sending.keys()] });
});

form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { status } = detail.xhr;
  const outcome = JSON.parse(detail.xhr.getResponseHeader("Muster-Save"));
  detail.shouldSwap = outcome !== null && status !== 409;
  detail.isError = false;
  if (!detail.shouldSwap) return;
  form.dataset.version = outcome.version ?? form.dataset.version;
  for (const [field, change] of sending) {
    if (unsaved.get(field) !== change) continue;
    unsaved.delete(field);
    if (field in outcome.faults) invalid.set(field, outcome.faults[field]);
    else invalid.delete(field);
  }
});

form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  const outcome = JSON.parse(xhr.getResponseHeader("Muster-Save"));
  sending = trouble = null;
  if (outcome && xhr.status !== 409) {
    timer = setTimeout(carryOn);
  } else {
    errands.length = 0;
    const reason = REASONS[xhr.status] ?? `the server had a fault (${xhr.status}).`;
    trouble = outcome ? { kind: "stale", version: outcome.version } : { kind: "failed", reason };
    if (!outcome && unsaved.size) timer = setTimeout(carryOn, RETRY_PAUSE);
  }
  show();
});

document.body.setAttribute("hx-ext", "region"); // htmx looks for it above each region, and most are outside the form
htmx.defineExtension("region", {
  isInlineSwap: (style) => style === "region",
  handleSwap(style, region, fragment) {
    if (style !== "region") return false;
    // The player is ahead of this reply. The next one will bring the form up to date.
    if (unsaved.size && form.contains(region)) return [];
    const fresh = fragment.firstElementChild;
    const focused = document.activeElement;
    const keep = (name, element) =>
      name === "data-touched" ||
      (name === "value" && isTyped(element) && (element === focused || invalid.has(fieldOf(element))));
    region.dataset.digest = fresh.dataset.digest;
    Idiomorph.morph(region, [...fresh.childNodes], {
      morphStyle: "innerHTML",
      restoreFocus: false,
      callbacks: { beforeAttributeUpdated: (name, element) => !keep(name, element) },
    });
    if (focused.id && focused !== document.activeElement) document.getElementById(focused.id)?.focus();
    return [];
  },
});

function reload() {
  leaving = true;
  location.reload();
}

function move(url, direction) {
  sending = new Map();
  const values = { direction, open: document.querySelector("[data-open]").dataset.open };
  htmx.ajax("POST", url, { source: form, swap: "none", values }).catch(() => {});
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[href], button");
  if (!control) return;
  const mover = control.closest("[data-move]");
  const plainClick = !(event.ctrlKey || event.metaKey || event.shiftKey);
  const leaves = control.form?.id === "act" || (control.href && plainClick && !control.matches('[href^="#"]'));
  if (mover) {
    errands.push(() => move(mover.dataset.move, control.value));
  } else if (leaves && (busy() || errands.length) && !trouble) {
    event.preventDefault();
    errands.push(() => (document.getElementById(control.id) ?? control).click());
  } else if (control.ariaDisabled === "true") {
    return event.preventDefault();
  } else if (control.matches("[data-keep-mine]")) {
    form.dataset.version = trouble.version;
    trouble = null;
    merging = true;
    errands.push(() => invalid.size || reload()); // to show the other tab's name and notes too
  } else if (control.matches("[data-take-theirs]")) {
    return reload();
  } else if (!control.matches("[data-retry]")) {
    return;
  }
  carryOn();
});

// Inside a text box these keys stay the browser's own.
document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !isTyped(event.target) && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  errands.push(() => document.getElementById(key === "y" || event.shiftKey ? "redo" : "undo").click());
  carryOn();
});

// A phone may never wake this page again, so what is waiting goes now. Its later turn outranks any request in flight.
function saveOnTheWayOut() {
  if (!unsaved.size || leaving) return;
  const body = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries(stamp())) body.set(name, value);
  for (const field of unsaved.keys()) body.append("fields", field);
  navigator.sendBeacon(form.getAttribute("hx-post"), body);
}

document.addEventListener("visibilitychange", () => (document.hidden ? saveOnTheWayOut() : carryOn()));
addEventListener("online", carryOn);
addEventListener("beforeunload", (event) => {
  saveOnTheWayOut();
  if (!leaving && (unsaved.size || invalid.size)) event.preventDefault();
});

// On a slow connection a player can change the form before this script arrives.
function differsFromPage(control) {
  if (control.options) return [...control.options].some((option) => option.defaultSelected && !option.selected);
  if (isTyped(control)) return control.value !== control.defaultValue;
  return control.checked !== control.defaultChecked && (control.checked || control.type === "checkbox");
}
addEventListener("DOMContentLoaded", () => {
  for (const control of [...form.elements].filter(differsFromPage)) control.dispatchEvent(new Event("input", { bubbles: true }));
});
