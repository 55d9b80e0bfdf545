// The banned entries on a pack's form: a search narrows them, and each group's heading names what is ticked in it.
// The form is drawn again after a refusal, so the document does the listening.

import { Search } from "../searching.js";

function groups() {
  return [...document.querySelectorAll(".ban-group")];
}

function nameTicked() {
  for (const group of groups()) {
    const names = [...group.querySelectorAll("input:checked")].map((tick) => tick.labels[0].textContent.trim());
    group.querySelector("[data-ticked-names]").textContent = names.join(", ");
  }
}

function showMatches(query) {
  const search = new Search(query);
  for (const group of groups()) {
    const labels = [...group.querySelectorAll("label")];
    for (const label of labels) {
      label.hidden = !search.finds(label.textContent);
    }
    group.hidden = labels.every((label) => label.hidden);
    group.open = !search.isBlank;
  }
  document.getElementById("no-ban-found").hidden = groups().some((group) => !group.hidden);
}

document.addEventListener("input", (event) => {
  if (event.target.id === "find-ban") showMatches(event.target.value);
  else if (event.target.name === "banned") nameTicked();
});

// Enter would save the pack. Here it puts a phone's keyboard away, to show what was found.
document.addEventListener("keydown", (event) => {
  if (event.target.id !== "find-ban" || event.key !== "Enter") return;
  event.preventDefault();
  document.querySelector(".ban-group[open] label:not([hidden]) input")?.focus();
});

document.addEventListener("htmx:afterSwap", nameTicked);
nameTicked();
