// The builder's scripts, joined up. docs/architecture.md follows one click through them.

import * as outbox from "../outbox.js";
import * as buttons from "./buttons.js";
import * as edits from "./edits.js";
import * as history from "./history.js";
import * as leaving from "./leaving.js";
import * as navigation from "./navigation.js";
import { isTypingBox, page } from "./page.js";
import { showPending } from "./pending.js";
import { showNotice, takeAnswerToRefusal } from "./status.js";

document.addEventListener("outbox:answer", ({ detail }) => {
  const wasRefused = detail.reply?.status >= 300;
  if (wasRefused) {
    edits.passOverIfOutdated(detail.command);
    buttons.freeButtonOf(detail.command);
    history.dropHistoryBehind(detail.command);
  }
  navigation.takeAnswer(detail);
});

document.addEventListener("outbox:change", navigation.settle);

document.addEventListener("click", (event) => {
  if (takeAnswerToRefusal(event)) showPending();
});

// A reply leaves alone the box that is being typed in, so that catches up when it is left.
document.addEventListener("focusout", ({ target }) => {
  const isSettled = !document.body.classList.contains("provisional");
  if (isSettled && isTypingBox(target)) queueMicrotask(showPending);
});

outbox.start();
edits.start();
buttons.start();
history.start();
navigation.start();
leaving.start();

document.body.classList.add("listening");
showNotice(page().notice);
showPending();
navigation.settle();
