// The designer's controls that are more than one input. Each sets a field and fires `input`; autosave.js does the rest.

const ROOM_BELOW_OPEN_UNIT_PX = 40;

const form = document.getElementById("editor");

function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

// The value, kept between the element's data-low and data-high.
function withinLimits(element, value) {
  return Math.min(Math.max(value, element.dataset.low), element.dataset.high);
}

// The stat line

// What the race or the mount gives. It is read from the controls, not from the last reply,
// so that a click just after a change of race counts from the new one.
function usualValue(statBox) {
  if (statBox.id === "stat-move") {
    const mountsMove = form.querySelector("[name=mount]:checked").dataset.pace;
    if (mountsMove) return Number(mountsMove);
  }
  const racesLine = form.querySelector("#race :checked").dataset.line.split(" ");
  const place = [...form.querySelectorAll(".stat")].indexOf(statBox);
  return Number(racesLine[place]);
}

function stepStat(button) {
  const statBox = button.closest(".stat");
  const ownValue = statBox.querySelector("input");
  const usual = usualValue(statBox);
  const from = ownValue.value === "" ? usual : Number(ownValue.value);
  const to = withinLimits(statBox, from + Number(button.dataset.step));
  if (to === from) return;
  ownValue.value = to === usual ? "" : to;
  announceChange(ownValue);
}

function resetStat(button) {
  const statBox = button.closest(".stat");
  const ownValue = statBox.querySelector("input");
  statBox.querySelector("[data-step]").focus(); // this button is about to go
  ownValue.value = "";
  announceChange(ownValue);
}

// Steppers, lists of lines, and folded rows

function stepCount(button) {
  const stepper = button.parentElement;
  const input = stepper.querySelector("input");
  const count = parseInt(input.value) || 0;
  input.value = withinLimits(stepper, count + Number(button.dataset.count));
  announceChange(input);
}

function addLine(button) {
  const template = button.previousElementSibling;
  template.before(template.content.cloneNode(true));
  template.previousElementSibling.querySelector("input, select").focus();
  // If data-add-line has a value, the new line counts even before it is filled in.
  if (button.dataset.addLine) announceChange(button.closest("[data-field]"));
}

function removeLine(button) {
  const list = button.closest("[data-field]");
  button.closest(".entry-line").remove();
  list.querySelector("[data-add-line]").focus();
  announceChange(list);
}

function toggleFold(button) {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
  for (const chip of button.parentElement.querySelectorAll("[data-touched]")) delete chip.dataset.touched;
}

const BUTTON_ACTIONS = {
  "data-step": stepStat,
  "data-reset": resetStat,
  "data-count": stepCount,
  "data-add-line": addLine,
  "data-remove-line": removeLine,
  "data-unfold": toggleFold,
};

form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  for (const [attribute, action] of Object.entries(BUTTON_ACTIONS)) {
    if (button.hasAttribute(attribute)) action(button);
  }
});

// Chips

function untickRestOfFamily(chosen) {
  for (const relative of form.querySelectorAll(`[data-family="${chosen.dataset.family}"]`)) {
    relative.checked = relative === chosen;
  }
}

// An upgrade is no field of its own. It sets the controls below, as a player could by hand.
function applyUpgrade(upgrade) {
  const [onTicking, onUnticking] = JSON.parse(upgrade.dataset.sets);
  for (const [name, value, on] of upgrade.checked ? onTicking : onUnticking) {
    setControl(name, value, on);
  }
}

function setControl(name, value, on) {
  const controls = [...form.querySelectorAll(`[name="${name}"]`)];
  const statValue = controls.find((control) => control.type === "hidden");
  const chip = controls.find((control) => control.value === value);
  if (statValue) {
    if (!on) return; // its new value follows
    statValue.value = value;
    announceChange(statValue);
  } else if (chip) {
    chip.checked = on;
    announceChange(chip);
  }
}

form.addEventListener("input", ({ target }) => {
  target.closest(".folded")?.setAttribute("data-touched", ""); // which keeps it in view
  if (target.dataset.family && target.checked) untickRestOfFamily(target);
  if (target.name === "category" && target.value !== "heroes") form.elements.troop_category.value = target.value;
  if (target.dataset.sets) applyUpgrade(target);
});

// "How it fares"

// The odds are never fetched on a save, so that they cannot hold up the price. They say when they are out of date.
function watchOdds(panel) {
  const hasOdds = () => panel.querySelector("form") !== null;

  form.addEventListener("input", () => panel.classList.toggle("changed", hasOdds() || panel.open));

  panel.addEventListener("htmx:beforeRequest", () => {
    const isSaved = document.getElementById("save-state").dataset.state === "saved";
    panel.classList.toggle("changed", !isSaved);
  });

  panel.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) return;
    panel.classList.add("changed");
    if (hasOdds()) return;
    panel.querySelector("p").textContent = "The odds could not be fetched. Reload the page to try again.";
  });
}

const oddsPanel = document.getElementById("worth");
if (oddsPanel) watchOdds(oddsPanel);

// The army pane starts with the open unit in view.
const armyPane = document.querySelector(".army");
const openUnit = armyPane.querySelector(".open");
if (openUnit) {
  const bottom = openUnit.offsetTop + openUnit.offsetHeight + ROOM_BELOW_OPEN_UNIT_PX;
  armyPane.scrollTop = bottom - armyPane.clientHeight;
}
