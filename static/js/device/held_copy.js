// On a page that came from the device and not from the server: says how old it is, and looks after its forms.

import { newId } from "../outbox.js";
import { ageOf } from "./ages.js";
import { heldEntries } from "./holdings.js";

const AGE_RENEWAL_MS = 30_000;
const DEADLINE_MS = 3000;

const { worker, heldCopy: source } = document.getElementById("device").dataset;
const notSentNotice = document.getElementById("needs-server");
let lastPressed = null; // iOS 15.0 does not say which button submitted a form
let clearedForm = null; // the one that may post, since the server has just answered

// The page has the time at which it was drawn, but the worker may since have found it to be still up to date.
async function keepAgeShown() {
  const entry = (await heldEntries()).find((held) => held.source === source);
  if (!entry) return;

  function showAge() {
    for (const place of document.querySelectorAll("[data-held-age]")) place.textContent = ageOf(entry.checkedAt);
  }
  showAge();
  setInterval(showAge, AGE_RENEWAL_MS);
}

async function isServerAlive() {
  const stopper = new AbortController();
  setTimeout(() => stopper.abort(), DEADLINE_MS);
  const reply = await fetch(worker, { method: "HEAD", cache: "no-store", signal: stopper.signal }).catch(() => null);
  return Boolean(reply?.ok);
}

// A post with no server would end on the browser's own error page.
async function postOnlyToAServer(event) {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || form === clearedForm) return;
  event.preventDefault();
  const button = event.submitter ?? lastPressed;
  notSentNotice.hidden = true;
  if (!(await isServerAlive())) {
    notSentNotice.hidden = false;
    return;
  }
  clearedForm = form;
  button.click();
  clearedForm = null;
}

// A copy is shown many times, and the server carries out each id only once.
for (const field of document.querySelectorAll("[name=command_id]")) field.value = newId();

document.addEventListener("click", ({ target }) => (lastPressed = target.closest("button")));
document.addEventListener("submit", postOnlyToAServer);
keepAgeShown();
