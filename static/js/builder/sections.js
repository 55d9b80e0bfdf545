// Which section is open, and the search within it. The address's # names the section, so Back closes it.

import { Search } from "../searching.js";
import { noteMove } from "./page.js";

export function sectionNamed(hash) {
  return document.getElementById(`section-${hash.slice(1)}`);
}

export function showSection() {
  const open = sectionNamed(location.hash);
  for (const section of document.querySelectorAll("[data-section]")) {
    section.toggleAttribute("data-open", section === open);
  }
  for (const link of document.querySelectorAll("#summary a")) {
    if (open && link.hash === location.hash) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
  if (open) document.body.dataset.openSection = open.dataset.section;
  else delete document.body.dataset.openSection;
  for (const box of document.querySelectorAll(".section-search input")) {
    if (box.value) filter(box);
  }
}

// After the player has gone to another section or page.
export function enterSection(formerHash) {
  for (const box of document.querySelectorAll(".section-search input")) {
    box.value = "";
    filter(box);
  }
  showSection();
  noteMove();
  const heading = sectionNamed(location.hash)?.querySelector("h2");
  const wayBackIn = document.getElementById(`open-${formerHash.slice(1)}`);
  (heading ?? wayBackIn)?.focus({ preventScroll: true });
}

// For a section that fetches its own content.
export function announceShown() {
  const fetcher = sectionNamed(location.hash)?.querySelector("[hx-trigger*=shown]");
  if (!fetcher) return;
  htmx.process(fetcher);
  htmx.trigger(fetcher, "shown");
}

// It reads names and rules, and no price or note, so a reply never changes what it finds.
function filter(box) {
  const section = box.closest("[data-section]");
  const search = new Search(box.value);
  for (const group of section.querySelectorAll(".group")) {
    const title = group.querySelector("legend")?.textContent ?? "";
    const controls = [...group.querySelectorAll(":scope > :not(legend, .hint)")];
    for (const control of controls) {
      const parts = box.value ? [...control.querySelectorAll("b, .rule, :scope > label[for]")] : [];
      const text = [title, control.dataset.formerly ?? "", ...parts.map((part) => part.textContent)].join(" ");
      control.hidden = !search.finds(text);
    }
    group.hidden = Boolean(box.value) && controls.every((control) => control.hidden);
  }
  section.querySelector("[data-nothing-found]").hidden = section.querySelector(".group:not([hidden])") !== null;
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".section-search input")) filter(target);
});
