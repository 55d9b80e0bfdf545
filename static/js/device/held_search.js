// Searches the rulebook with no server, by filtering the pages of it that the device holds.

import { Search } from "../searching.js";
import { heldEntries, storedAt } from "./holdings.js";

const ROWS = "tbody tr, .entry";

const form = document.querySelector("main form[role=search]");
const results = document.getElementById("results");
const unsearched = [...results.childNodes];
let allSections; // a promise, made at the first search

async function readSections() {
  const sections = [];
  for (const entry of await heldEntries()) {
    const copy = entry.group === "rulebook" && (await storedAt(entry.address));
    if (!copy) continue;
    const page = new DOMParser().parseFromString(await copy.text(), "text/html");
    for (const section of page.querySelectorAll("#results > section")) {
      section.toggleAttribute("data-glossary", entry.address.endsWith("/glossary/"));
      sections.push(section);
    }
  }
  return sections;
}

// A copy of the section, with only the rows that have every word.
function filtered(section, wanted) {
  const copy = section.cloneNode(true);
  const title = copy.querySelector("h2")?.textContent ?? "";
  for (const row of copy.querySelectorAll(ROWS)) {
    row.removeAttribute("id"); // rows of different pages can share one
    if (!wanted.finds(`${title} ${row.textContent}`)) row.remove();
  }
  return copy;
}

// If the search is for a word of the glossary, that word's meaning comes first.
function withMeaningFirst(found, wanted) {
  const glossary = found.find((section) => section.hasAttribute("data-glossary"));
  const isSought = (entry) => wanted.is(entry.querySelector("h3").textContent);
  const meaning = glossary && [...glossary.querySelectorAll(".entry")].find(isSought);
  if (!meaning) return found;
  meaning.parentElement.prepend(meaning);
  return [glossary, ...found.filter((section) => section !== glossary)];
}

async function search() {
  allSections ??= readSections();
  const sections = await allSections;
  const wanted = new Search(form.elements.q.value);
  if (wanted.isBlank) return results.replaceChildren(...unsearched);

  const found = sections.map((section) => filtered(section, wanted)).filter((section) => section.querySelector(ROWS));
  if (found.length) results.replaceChildren(...withMeaningFirst(found, wanted));
  else results.replaceChildren(document.getElementById("nothing-held-matches").content.cloneNode(true));
}

form.addEventListener("htmx:confirm", (event) => event.preventDefault()); // htmx would ask the server
form.addEventListener("input", search);
form.addEventListener("submit", (event) => event.preventDefault());

// The copy was drawn with no search, whatever its address asks for.
form.elements.q.value ||= new URLSearchParams(location.search).get("q") ?? "";
if (form.elements.q.value) search();
