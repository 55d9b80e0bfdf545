// Lists the battles that were begun on this device, and that a list from the server may not have yet.
import { html, render } from "../../vendor/lit-html.js";
import { battleAddress } from "./addresses.js";
import { Store } from "./store.js";
import { _ } from "./text.js";

function tile(store) {
  const [own, enemy] = store.setup().sides.map(({ name }) => name);
  return html`
    <li>
      <a href=${battleAddress(store.slug)}>
        <strong>${_("%(own)s against %(enemy)s", { own, enemy })}</strong>
        <span class="badge unfinished">${_("Begun on this device")}</span>
      </a>
    </li>
  `;
}

// A fresh page has every battle that the server knows. One that it lacks has been deleted, unless it is still unsent.
const isHeldCopy = "heldCopy" in document.getElementById("device").dataset;
const isListed = (store) => document.querySelector(`a[href="${battleAddress(store.slug)}"]`);
const stores = Store.all().filter((store) => store.setup() && !isListed(store) && (isHeldCopy || store.isOnlyHere()));

const section = document.getElementById("begun-here");
render(stores.map(tile), section.querySelector("ul"));
section.hidden = !stores.length;
