// An event's pages: the round's clock, and what follows when news arrives. htmx does the asking.
import { csrfToken } from "../requests.js";

const TICK_MS = 500;

const device = document.getElementById("device");
let serverIsAheadMs = 0; // a phone's own clock can be minutes out
let lastStatus = null;
let lastGame = null;

function asClock(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const twoDigits = (number) => String(number).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
}

function tick() {
  const clock = document.querySelector("[data-ends]");
  if (!clock) return;
  const { ends, leftLabel, overLabel } = clock.dataset;
  const left = Date.parse(ends) - Date.now() - serverIsAheadMs;
  clock.textContent = left > 0 ? leftLabel.replace("{time}", asClock(left)) : overLabel;
}

function noteThePage({ isFresh }) {
  const status = document.getElementById("status");
  if (isFresh && status && status !== lastStatus) serverIsAheadMs = Date.parse(status.dataset.now) - Date.now();
  lastStatus = status;
  tick();

  // A new game is stored on the device at once, since the signal may not reach its table.
  const ownGame = document.getElementById("own-game");
  if (ownGame && ownGame.dataset.game !== lastGame) {
    lastGame = ownGame.dataset.game;
    document.dispatchEvent(new Event("device:refresh"));
  }
}

noteThePage({ isFresh: !("heldCopy" in device.dataset) });
setInterval(tick, TICK_MS);
document.addEventListener("htmx:afterSettle", () => noteThePage({ isFresh: true }));

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) document.getElementById("held-notice")?.remove();
});

// Signing in from another tab renews the token, so the one that a form was drawn with may be old.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post" && csrfToken()) detail.parameters.csrfmiddlewaretoken = csrfToken();
});
