// What every page needs: copy and print buttons, one submit for a double click, word of a request that failed,
// and no stale page after Back.

const COPIED_LABEL_MS = 2500;
const REPLY_MS = 10000; // a reply that takes longer can be asked for again

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy"); // over plain HTTP there is no navigator.clipboard
  }
}

// A button's data-copy is the id of the field that it copies.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  button.dataset.label ??= button.textContent;
  const copied = await copy(document.getElementById(button.dataset.copy));
  const { copiedLabel, notCopiedLabel } = document.body.dataset;
  button.textContent = copied ? copiedLabel : notCopiedLabel;
  button.focus();
  setTimeout(() => (button.textContent = button.dataset.label), COPIED_LABEL_MS);
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());

document.querySelector("[data-submit-on-change]")?.addEventListener("change", (event) => event.target.form.submit());

// The builder and a battle save as they go. Any other form's text would be lost with its page.
let hasUnsavedText = "posted" in document.body.dataset;
document.addEventListener("input", ({ target }) => {
  hasUnsavedText ||= target.form?.method === "post" && !target.closest("#builder, #battle");
});

// On the click, since a held copy's script takes over the submit.
document.addEventListener("click", (event) => {
  const form = event.target.closest("#languages button")?.form;
  if (!form) return;
  form.elements.next.value = location.pathname + location.search + location.hash; // it can change after loading
  if (hasUnsavedText && !confirm(form.dataset.unsavedLabel)) event.preventDefault();
});

let lastPost = { button: null, time: -Infinity };
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;

  // Signing in from another tab renews the token, so the one that the page was drawn with may be old.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token) form.elements.csrfmiddlewaretoken.value = token[1];

  // The server does nothing twice, but its answer to a second tap would take the place of the first.
  if (event.submitter === lastPost.button && event.timeStamp - lastPost.time < REPLY_MS) {
    event.preventDefault();
  } else {
    lastPost = { button: event.submitter, time: event.timeStamp };
  }
});

// htmx has no attribute for a request that gets no answer. The nearest data-failure-notice is the id of a notice,
// which shows from a failed request until the next that succeeds.
function showFailure(event, failed) {
  const noticeId = event.detail.elt.closest("[data-failure-notice]")?.dataset.failureNotice;
  if (noticeId) document.getElementById(noticeId).hidden = !failed;
}
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => showFailure(event, true));
}
document.addEventListener("htmx:beforeOnLoad", (event) => showFailure(event, false));

// A form that has done its work leaves the history, so that Back does not show it as if it had not.
document.addEventListener("leaveFor", (event) => location.replace(event.detail.address));

// Whether a <details> is open is the player's choice, so a reply that is morphed in leaves that alone.
addEventListener("DOMContentLoaded", () => {
  if (window.Idiomorph) Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";
});

addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// A page that is not the builder's fetches the outbox only if there is something in it.
addEventListener("load", () => {
  const outbox = document.getElementById("outbox");
  if (!outbox || document.querySelector("#builder, #battle")) return;
  if (Object.keys(localStorage).some((key) => key.startsWith("muster.outbox."))) import(outbox.dataset.script);
});

// Back to a page that answered a post, such as an import's preview, would otherwise ask to post it again.
if ("posted" in document.body.dataset) history.replaceState(null, "", location.href);

// The server writes dates in UTC, and says so. Only the browser knows its reader's zone.
function showOwnTimes() {
  for (const time of document.querySelectorAll("time[data-with]")) {
    const style = time.dataset.with === "time" ? { dateStyle: "long", timeStyle: "long" } : { dateStyle: "medium" };
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}
showOwnTimes();
document.addEventListener("htmx:afterSwap", showOwnTimes);
