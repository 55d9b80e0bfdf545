// The form in which a player counts figures. It works without this, which guards what is typed and keeps the focus.

import { csrfToken } from "../requests.js";

let focusedId = "";
let sheetTop = 0;

function sheet() {
  return document.getElementById("sheet");
}

function isSheets(event) {
  return event.detail.requestConfig?.elt.id === "sheet";
}

function focusFirstRefusal() {
  const box = document.querySelector("#sheet [aria-invalid]");
  box?.focus({ preventScroll: true });
  box?.scrollIntoView({ block: "center" });
  return Boolean(box);
}

document.addEventListener("input", (event) => event.target.closest("#sheet")?.setAttribute("data-changed", ""));

addEventListener("beforeunload", (event) => {
  if (sheet()?.matches("[data-changed], [data-unsaved]")) event.preventDefault();
});

document.addEventListener("htmx:configRequest", (event) => {
  if (event.detail.elt !== sheet()) return;
  // The boxes are disabled until the answer comes, which takes the focus from them.
  focusedId = document.activeElement.id;
  // Signing in from another tab renews the token.
  event.detail.parameters.csrfmiddlewaretoken = csrfToken();
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (isSheets(event)) sheetTop = sheet().getBoundingClientRect().top;
});

document.addEventListener("htmx:afterSettle", (event) => {
  if (!isSheets(event) || !sheet()) return;
  // The lists above the boxes can grow or shrink, and the boxes should stay where they were.
  scrollBy(0, sheet().getBoundingClientRect().top - sheetTop);
  if (!focusFirstRefusal()) document.getElementById(focusedId)?.focus({ preventScroll: true });
});

focusFirstRefusal();
