// The banned entries on a pack's form: a search narrows them, and each group's heading names what is ticked in it.
// The form is drawn again after a refusal, so the document does the listening.

const sameLetters = (text) => text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();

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
  // Without a last "s", so that "lances" finds Lance.
  const words = sameLetters(query).split(/\s+/).filter(Boolean).map((word) => word.replace(/(...)s$/, "$1"));
  for (const group of groups()) {
    const labels = [...group.querySelectorAll("label")];
    for (const label of labels) {
      label.hidden = !words.every((word) => sameLetters(label.textContent).includes(word));
    }
    group.hidden = labels.every((label) => label.hidden);
    group.open = words.length > 0;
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
