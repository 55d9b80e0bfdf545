// Morphs a reply into the page, and puts back on it what only the browser knows.

import { isTypingBox, page } from "./page.js";
import { keepsItsRoom, showPending } from "./pending.js";
import { showSection } from "./sections.js";
import { showNotice } from "./status.js";

const BROWSERS_OWN_ATTRIBUTES = ["open", "data-open", "data-used"];

// Most of a page is as it was. Passing over that makes a reply quick to draw, and so the next tap quick to answer.
function needsMorphing(node, newNode) {
  if (node.dataset && "notMorphed" in node.dataset) return false;
  return !node.isEqualNode(newNode);
}

export function draw(reply) {
  const isSamePage = reply.getResponseHeader("Muster-Page") === page().address;
  if (!isSamePage && isTypingBox(document.activeElement)) document.activeElement.blur();

  // Idiomorph would also leave alone the inside of a focused link or button.
  Idiomorph.defaults.ignoreActiveValue = isTypingBox(document.activeElement);
  Object.assign(Idiomorph.defaults.callbacks, {
    beforeAttributeUpdated: (name) => !BROWSERS_OWN_ATTRIBUTES.includes(name),
    beforeNodeMorphed: needsMorphing,
    beforeNodeRemoved: (node) => !(isSamePage && node.dataset && keepsItsRoom(node)),
  });
  const builder = document.getElementById("builder");
  htmx.swap(builder, reply.responseText, { swapStyle: "morph" }, { contextElement: builder });

  document.title = page().title;
  showNotice(page().notice);
  showSection();
  showPending();
}
