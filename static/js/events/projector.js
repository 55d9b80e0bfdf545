// Nobody scrolls a projector. A list that is too long turns by itself, a screenful at a time.

const TURN_MS = 8000;
const OVERLAP = 0.15; // of a screenful, so that no line is only ever seen cut in half

const places = new Map(); // by a pane's id, since news replaces the panes

function turn() {
  for (const pane of document.querySelectorAll(".pane")) {
    const isAtTheEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;
    const top = isAtTheEnd ? 0 : pane.scrollTop + pane.clientHeight * (1 - OVERLAP);
    places.set(pane.id, top);
    pane.scrollTo({ top, behavior: "smooth" });
  }
}

setInterval(turn, TURN_MS);
document.addEventListener("htmx:afterSwap", () => {
  for (const pane of document.querySelectorAll(".pane")) pane.scrollTop = places.get(pane.id) ?? 0;
});
