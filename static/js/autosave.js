// Saves the editor as it changes, one request at a time. docs/architecture.md describes the exchange.
// A field stays in `unsaved` until the server has answered for its latest value, so no failure can lose it.

const TYPING_PAUSE_MS = 250;
const RETRY_PAUSE_MS = 10_000;
const STALE_STATUS = 409;
const TEXT_BOXES = "textarea, input:not([type])";
const STATE_LABELS = { saved: "Saved", saving: "Saving…", unsaved: "Not saved" };
const FAILURE_REASONS = {
  0: "Muster cannot be reached.",
  403: "this page has expired, or cookies are blocked.",
  404: "this has been removed, or is no longer yours to edit.",
  413: "that is too much text.",
  429: "there were too many requests. Wait a moment.",
};

const form = document.getElementById("editor");

const unsaved = new Map(); // field -> the number of its latest change, oldest first
const invalid = new Map(); // field -> why the server refused it
const typingRuns = new Map(); // field -> the run of typing that last changed it, which is one step to undo
const lastTypedBox = new Map(); // field -> which of its boxes was typed in last, and so is likely at fault
const queuedActions = []; // moves, and leaving the page: each waits until the edits before it are saved

let changeCount = 0;
let turn = 0; // counts this tab's requests
let typingRun = 0; // a new one starts each time the focus moves
let inFlight = null; // what `unsaved` held when the request in flight left
let trouble = null; // { kind: "failed", reason } or { kind: "stale", version }
let sendTimer;
let isReloading = false;
let isMerging = false; // the player has chosen to add their changes to another tab's

function fieldOf(control) {
  return control.closest("[data-field]")?.dataset.field ?? control.name;
}

function isTextBox(control) {
  return control.matches(TEXT_BOXES);
}

function hasWorkLeft() {
  return unsaved.size > 0 || inFlight !== null || queuedActions.length > 0;
}

// Showing how things stand

// A screen reader announces a live region again whenever its text is set.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function troubleKind() {
  if (trouble) return trouble.kind;
  return invalid.size ? "invalid" : null;
}

function saveState() {
  if (troubleKind()) return "unsaved";
  return hasWorkLeft() ? "saving" : "saved";
}

function showStatus() {
  const reason = trouble?.reason ?? [...invalid.values()].join(" ");
  for (const notice of document.querySelectorAll("[data-trouble]")) {
    notice.hidden = notice.dataset.trouble !== troubleKind();
    const reasonElement = notice.querySelector("[data-reason]");
    if (reasonElement) setText(reasonElement, reason);
  }

  for (const box of form.querySelectorAll(TEXT_BOXES)) {
    const field = fieldOf(box);
    const isAtFault = invalid.has(field) && lastTypedBox.get(field) === box;
    box.ariaInvalid = isAtFault ? "true" : null;
  }

  const state = saveState();
  const indicator = document.getElementById("save-state");
  setText(indicator, STATE_LABELS[state]);
  indicator.dataset.state = state;
  indicator.classList.toggle("problem", state === "unsaved");
}

// Sending

// What a request carries beside the form's own controls.
function nextStamp() {
  turn += 1;
  const regions = [...document.querySelectorAll("[data-digest]")];
  const stamp = {
    // Signing in from another tab renews the token, so it is read afresh.
    csrfmiddlewaretoken: document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "",
    tab: form.dataset.tab,
    turn,
    version: form.dataset.version,
    runs: [...typingRuns].map(([field, run]) => `${field}:${run}`).join(" "),
    held: regions.map((region) => `${region.id}:${region.dataset.digest}`).join(" "),
  };
  if (isMerging) stamp.base = document.getElementById("base").value;
  return stamp;
}

// Sends the unsaved fields, or else runs the next queued action. After a conflict it waits for the player's choice.
function sendNext() {
  clearTimeout(sendTimer);
  if (!inFlight && trouble?.kind !== "stale") {
    if (unsaved.size) {
      inFlight = new Map(unsaved);
      htmx.trigger(form, "save");
    } else if (queuedActions.length) {
      const action = queuedActions.shift();
      action();
    } else {
      trouble = null;
    }
  }
  showStatus();
}

function afterSaving(action) {
  queuedActions.push(action);
  sendNext();
}

form.addEventListener("input", ({ target }) => {
  // The region no longer shows what the server sent, so it must be sent again even if nothing changes there.
  target.closest("[data-digest]")?.setAttribute("data-digest", "");
  if (target.dataset.sets) return; // an upgrade: controls.js passes it on to the fields themselves

  const field = fieldOf(target);
  changeCount += 1;
  unsaved.delete(field); // so that it goes to the end
  unsaved.set(field, changeCount);

  if (isTextBox(target)) {
    typingRuns.set(field, typingRun);
    if (!invalid.has(field)) lastTypedBox.set(field, target);
  } else {
    typingRuns.delete(field);
  }

  clearTimeout(sendTimer);
  sendTimer = setTimeout(sendNext, isTextBox(target) ? TYPING_PAUSE_MS : 0);
  showStatus();
});

form.addEventListener("focusin", () => {
  typingRun += 1;
});

form.addEventListener("focusout", () => {
  if (!trouble) sendNext();
});

form.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.parameters, nextStamp(), { fields: [...inFlight.keys()] });
});

// Taking a reply

// The new version and the refused fields, or null if the request did not get as far as a save.
function outcomeOf(request) {
  return JSON.parse(request.getResponseHeader("Muster-Save"));
}

form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const outcome = outcomeOf(detail.xhr);
  detail.shouldSwap = outcome !== null && detail.xhr.status !== STALE_STATUS;
  detail.isError = false;
  if (!detail.shouldSwap) return;

  form.dataset.version = outcome.version ?? form.dataset.version;
  for (const [field, change] of inFlight) {
    const hasChangedAgain = unsaved.get(field) !== change;
    if (hasChangedAgain) continue;
    unsaved.delete(field);
    if (field in outcome.faults) {
      invalid.set(field, outcome.faults[field]);
    } else {
      invalid.delete(field);
    }
  }
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { status } = detail.xhr;
  const outcome = outcomeOf(detail.xhr);
  inFlight = null;
  if (!outcome) {
    trouble = { kind: "failed", reason: FAILURE_REASONS[status] ?? `the server had a fault (${status}).` };
    if (unsaved.size) sendTimer = setTimeout(sendNext, RETRY_PAUSE_MS);
  } else if (status === STALE_STATUS) {
    trouble = { kind: "stale", version: outcome.version };
  } else {
    trouble = null;
    sendTimer = setTimeout(sendNext);
  }
  if (trouble) queuedActions.length = 0;
  showStatus();
});

// Changes a region in place, and leaves alone what the player is typing or has yet to mend.
function morphRegion(region, replacement) {
  const focused = document.activeElement;

  function mayUpdate(attribute, element) {
    if (attribute === "data-touched") return false;
    if (attribute !== "value" || !isTextBox(element)) return true;
    return element !== focused && !invalid.has(fieldOf(element));
  }

  region.dataset.digest = replacement.dataset.digest;
  Idiomorph.morph(region, [...replacement.childNodes], {
    morphStyle: "innerHTML",
    restoreFocus: false,
    callbacks: { beforeAttributeUpdated: mayUpdate },
  });
  if (focused.id && focused !== document.activeElement) document.getElementById(focused.id)?.focus();
}

document.body.setAttribute("hx-ext", "region"); // htmx looks for it above each region, and most are outside the form
htmx.defineExtension("region", {
  isInlineSwap: (style) => style === "region",
  handleSwap(style, region, fragment) {
    if (style !== "region") return false;
    const playerIsAhead = unsaved.size > 0 && form.contains(region); // the next reply will bring it up to date
    if (!playerIsAhead) morphRegion(region, fragment.firstElementChild);
    return []; // no new elements for htmx to settle
  },
});

// Buttons and links

function reload() {
  isReloading = true;
  location.reload();
}

function moveUnit(address, direction) {
  inFlight = new Map();
  const values = { direction, open: document.querySelector("[data-open]").dataset.open };
  // The form's htmx:afterRequest listener reports a failure.
  htmx.ajax("POST", address, { source: form, swap: "none", values }).catch(() => {});
}

function addMyChanges() {
  form.dataset.version = trouble.version;
  trouble = null;
  isMerging = true;
  afterSaving(() => {
    if (!invalid.size) reload(); // to show the other tab's name and notes too
  });
}

function leavesThePage(control, click) {
  if (control.form?.id === "act") return true;
  const opensElsewhere = click.ctrlKey || click.metaKey || click.shiftKey;
  return Boolean(control.href) && !opensElsewhere && !control.matches('[href^="#"]');
}

// A reply may have replaced the control since it was first clicked.
function clickAgain(control) {
  const current = document.getElementById(control.id) ?? control;
  current.click();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[href], button");
  if (!control) return;
  const moveButtons = control.closest("[data-move]");
  if (moveButtons) {
    afterSaving(() => moveUnit(moveButtons.dataset.move, control.value));
  } else if (leavesThePage(control, event) && hasWorkLeft() && !trouble) {
    event.preventDefault();
    afterSaving(() => clickAgain(control));
  } else if (control.ariaDisabled === "true") {
    event.preventDefault();
  } else if (control.matches("[data-keep-mine]")) {
    addMyChanges();
  } else if (control.matches("[data-take-theirs]")) {
    reload();
  } else if (control.matches("[data-retry]")) {
    sendNext();
  }
});

// Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y. Inside a text box these keys stay the browser's own.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || isTextBox(event.target)) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  const buttonId = key === "y" || event.shiftKey ? "redo" : "undo";
  afterSaving(() => document.getElementById(buttonId).click());
});

// Leaving and arriving

// A phone may never wake this page again, so what is waiting goes now. Its later turn outranks any request in flight.
function saveByBeacon() {
  if (!unsaved.size || isReloading) return;
  const body = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries(nextStamp())) body.set(name, value);
  for (const field of unsaved.keys()) body.append("fields", field);
  navigator.sendBeacon(form.getAttribute("hx-post"), body);
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    saveByBeacon();
  } else {
    sendNext();
  }
});

addEventListener("online", sendNext);

addEventListener("beforeunload", (event) => {
  saveByBeacon();
  if (!isReloading && (unsaved.size || invalid.size)) event.preventDefault();
});

function hasChangedSinceDrawn(control) {
  if (control.options) return [...control.options].some((option) => option.defaultSelected && !option.selected);
  if (isTextBox(control)) return control.value !== control.defaultValue;
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  return control.checked && !control.defaultChecked; // of two radio buttons that changed, only the chosen one counts
}

// On a slow connection a player can change the form before this script arrives.
addEventListener("DOMContentLoaded", () => {
  for (const control of [...form.elements].filter(hasChangedSinceDrawn)) {
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
