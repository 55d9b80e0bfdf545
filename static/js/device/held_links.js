// Fills templates/device/held_links.html with a link to each page that the device holds.

import { heldEntries } from "./holdings.js";

function linkTo(entry) {
  const item = document.createElement("li");
  const link = Object.assign(document.createElement("a"), { className: "button", href: entry.address });
  link.textContent = entry.title;
  item.append(link);
  return item;
}

export async function showHeldLinks() {
  const entries = await heldEntries();
  for (const section of document.querySelectorAll("[data-held-group]")) {
    const inGroup = entries.filter((entry) => entry.group === section.dataset.heldGroup);
    section.querySelector("ul").replaceChildren(...inGroup.map(linkTo));
    section.hidden = inGroup.length === 0;
  }
}

showHeldLinks();
