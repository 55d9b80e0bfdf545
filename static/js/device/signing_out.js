// Signing out leaves nothing of the account's on the device.

import { clearDevice } from "./clearing.js";
import { warnThen } from "./unsent_warning.js";

const form = document.getElementById("sign-out");
let isCleared = false;

async function clearAndSignOut() {
  await clearDevice();
  isCleared = true;
  form.querySelector("button").click(); // and not form.submit(), which would pass over page.js
  isCleared = false;
}

form.addEventListener("submit", (event) => {
  if (isCleared) return;
  event.preventDefault();
  warnThen(clearAndSignOut);
});
