// Outside the builder: sends the commands that were still waiting when the player left it, and says so.

import * as outbox from "./outbox.js";

let hasWaited = false;

function showState() {
  const [refused] = outbox.refused();
  const isWaiting = outbox.waiting().length > 0;
  hasWaited ||= isWaiting;
  let state = hasWaited ? "saved" : null;
  if (refused) state = "refused";
  if (isWaiting) state = "waiting";

  for (const notice of document.querySelectorAll("#left-behind [data-when]")) {
    notice.hidden = notice.dataset.when !== state;
  }
  if (refused) document.querySelector("#left-behind [data-when=refused] a").href = refused.link;
}

function start() {
  document.addEventListener("outbox:change", showState);
  outbox.start();
  showState();
}

if (window.htmx) {
  start();
} else {
  const source = document.getElementById("outbox").dataset.htmx;
  document.head.append(Object.assign(document.createElement("script"), { src: source, onload: start }));
}
