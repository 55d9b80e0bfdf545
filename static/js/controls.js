// The designer's controls that are more than one input. Each sets a field and fires `input`; autosave.js does the rest.

const form = document.getElementById("editor");
const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
const within = (element, value) => Math.min(Math.max(value, element.dataset.low), element.dataset.high);

// Read from the controls, not from the last reply, so that a click just after a change of race counts from the new one.
function guideline(box) {
  const pace = box.id === "stat-move" && form.querySelector("[name=mount]:checked").dataset.pace;
  return Number(pace || form.querySelector("#race :checked").dataset.line.split(" ")[[...form.querySelectorAll(".stat")].indexOf(box)]);
}

function stepStat(button) {
  const box = button.closest(".stat");
  const own = box.querySelector("input");
  const from = own.value === "" ? guideline(box) : Number(own.value);
  const to = within(box, from + Number(button.dataset.step));
  if (to === from) return;
  own.value = to === guideline(box) ? "" : to;
  changed(own);
}

function resetStat(button) {
  const box = button.closest(".stat");
  box.querySelector("[data-step]").focus(); // this button is about to go
  box.querySelector("input").value = "";
  changed(box.querySelector("input"));
}

function count(button) {
  const input = button.parentElement.querySelector("input");
  input.value = within(button.parentElement, (parseInt(input.value) || 0) + Number(button.dataset.count));
  changed(input);
}

function addLine(button) {
  const template = button.previousElementSibling;
  template.before(template.content.cloneNode(true));
  template.previousElementSibling.querySelector("input, select").focus();
  if (button.dataset.addLine) changed(button.closest("[data-field]")); // its line counts even before it is filled in
}

function removeLine(button) {
  const list = button.closest("[data-field]");
  button.closest(".entry-line").remove();
  list.querySelector("[data-add-line]").focus();
  changed(list);
}

function unfold(button) {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
  for (const chip of button.parentElement.querySelectorAll("[data-touched]")) delete chip.dataset.touched;
}

const BUTTONS = { step: stepStat, reset: resetStat, count, addLine, removeLine, unfold };

form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  for (const name in button?.dataset) BUTTONS[name]?.(button);
});

form.addEventListener("input", ({ target }) => {
  target.closest(".folded")?.setAttribute("data-touched", "");
  if (target.dataset.family && target.checked) {
    for (const level of form.querySelectorAll(`[data-family="${target.dataset.family}"]`)) level.checked = level === target;
  }
  if (target.name === "category" && target.value !== "heroes") form.elements.troop_category.value = target.value;
});

// An upgrade is no field of its own. It sets the controls below, as a player could by hand.
form.addEventListener("input", ({ target }) => {
  if (!target.dataset.sets) return;
  for (const [name, value, on] of JSON.parse(target.dataset.sets)[target.checked ? 0 : 1]) {
    const controls = [...form.querySelectorAll(`[name="${name}"]`)];
    const control = controls.find((one) => one.type === "hidden" || one.value === value);
    if (!control || (!on && control.type === "hidden")) continue;
    if (control.type === "hidden") control.value = value;
    else control.checked = on;
    changed(control);
  }
});

// The odds are never fetched on a save, so that they cannot hold up the price. They say when they are out of date.
const worth = document.getElementById("worth");
form.addEventListener("input", () => worth?.classList.toggle("changed", !!worth.querySelector("form") || worth.open));
worth?.addEventListener("htmx:beforeRequest", () => worth.classList.toggle("changed", document.getElementById("save-state").textContent !== "Saved"));
worth?.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) return;
  worth.classList.add("changed");
  if (!worth.querySelector("form")) worth.querySelector("p").textContent = "The odds could not be fetched. Reload the page to try again.";
});

const army = document.querySelector(".army");
const open = army.querySelector(".open");
if (open) army.scrollTop = open.offsetTop + open.offsetHeight + 40 - army.clientHeight;
