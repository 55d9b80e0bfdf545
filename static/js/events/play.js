// Play, on a player's page. With no signal the battle begins on this device, from its copy of both armies.
import { fetchWithin, HELD_COPY_MS, serverAnswers } from "../battle/fetching.js";
import { beginOnThisDevice, Store } from "../battle/store.js";
import { csrfToken } from "../requests.js";

async function heldSetup(address) {
  const reply = await fetchWithin(HELD_COPY_MS, address);
  return reply?.ok ? await reply.json().catch(() => null) : null;
}

async function beginHere(form) {
  const store = new Store(form.dataset.battle);
  const setup = store.setup() ?? (await heldSetup(form.dataset.setup));
  return Boolean(setup) && beginOnThisDevice(store, setup, form.dataset.begun);
}

async function play(event) {
  const form = event.target;
  if (form.id !== "play") return;
  event.preventDefault();
  const button = form.querySelector("button");
  if (button.getAttribute("aria-disabled") === "true") return;

  button.setAttribute("aria-disabled", "true");
  if (await serverAnswers()) {
    // News may have replaced the form meanwhile, and one that has left the page cannot be sent.
    const present = document.getElementById("play");
    if (!present) return;
    present.elements.csrfmiddlewaretoken.value = csrfToken() || present.elements.csrfmiddlewaretoken.value;
    present.submit();
  } else if (!(await beginHere(form))) {
    document.getElementById("cannot-play").hidden = false;
    button.removeAttribute("aria-disabled");
  }
}

document.addEventListener("submit", play);
