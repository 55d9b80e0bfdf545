// Shows what the page's figures will be once the server has answered. It works out no price: it adds up the changes
// that the server gave for whichever controls no longer stand as they were drawn. A change is [stand, unit, army].

import { withThousands, word } from "../words.js";

const NO_CHANGE = [0, 0, 0];

export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

// The changes that are not yet in the figures

function optionChanges() {
  const flipped = [...document.querySelectorAll("input[data-change]")].filter(
    (input) => input.checked !== input.defaultChecked,
  );
  // A choice's change includes losing whatever it replaces.
  const replaced = flipped.filter((input) => input.checked).flatMap((input) => input.dataset.rivals?.split(" ") ?? []);
  const counted = flipped.filter((input) => input.checked || !replaced.includes(input.id));
  return counted.map((input) => ({ source: input, change: JSON.parse(input.dataset.change) }));
}

function stepperChanges() {
  const moved = [...document.querySelectorAll("input[data-changes]")].filter((box) => box.isEdited);
  return moved.map((box) => ({ source: box, change: JSON.parse(box.dataset.changes)[box.value] ?? NO_CHANGE }));
}

// Rows and cards that a waiting command adds or removes.
function rowAndCardChanges() {
  const marked = [...document.querySelectorAll("[data-pending-change]")];
  return marked.map((source) => ({ source, change: JSON.parse(source.dataset.pendingChange) }));
}

function sum(changes, place) {
  return changes.reduce((total, { change }) => total + change[place], 0);
}

// Showing them

export function showFigures() {
  const changes = [...optionChanges(), ...stepperChanges(), ...rowAndCardChanges()];
  const army = sum(changes, 2);
  const added = { stand: sum(changes, 0), unit: sum(changes, 1), copies: army, army };
  for (const figure of document.querySelectorAll("[data-figure]")) {
    setText(figure, withThousands(Number(figure.dataset.points) + added[figure.dataset.figure]));
  }

  if (changes.some(({ source }) => "movesCategory" in source.dataset)) return;
  for (const meter of document.querySelectorAll("[data-meter]")) {
    const inCategory = changes.filter(({ source }) => categoryOf(source) === meter.dataset.meter);
    if (inCategory.length || meter.wasMoved) showMeter(meter, Number(meter.dataset.points) + sum(inCategory, 2));
    meter.wasMoved = inCategory.length > 0;
  }
}

function categoryOf(element) {
  return element.closest("[data-category]")?.dataset.category;
}

function showMeter(meter, points) {
  setText(meter.querySelector("[data-meter-points]"), withThousands(points));
  if (!meter.dataset.full) return;

  const { text, isMet } = standing(meter, points);
  const status = meter.querySelector("[data-meter-status]");
  setText(status, text);
  status.classList.toggle("problem", !isMet);

  const percent = Math.min(100, Math.floor((100 * points) / Math.max(meter.dataset.full, 1)));
  meter.querySelector(".fill").setAttribute("width", `${Math.max(0, percent)}%`);
  meter.querySelector(".meter").classList.toggle("over", !isMet && "most" in meter.dataset);
}

function standing(meter, points) {
  if ("least" in meter.dataset) {
    const least = Number(meter.dataset.least);
    const isMet = points >= least;
    return { isMet, text: isMet ? word("met", least) : word("short", least - points) };
  }
  const left = Number(meter.dataset.most) - points;
  return { isMet: left >= 0, text: left >= 0 ? word("left", left) : word("over", -left) };
}

// A stepper's buttons show the price of the next step from wherever it now stands.
export function showStepPrices(box) {
  const changes = JSON.parse(box.dataset.changes);
  const here = changes[box.value];
  for (const button of box.parentElement.querySelectorAll("[data-by]")) {
    const there = changes[Number(box.value) + Number(button.dataset.by)];
    const steps = here && there ? there.map((points, place) => points - here[place]) : NO_CHANGE;
    const points = steps.find((step) => step !== 0);
    const sign = points > 0 ? "+" : "−";
    setText(button.querySelector("small"), points ? sign + withThousands(Math.abs(points)) : "");
  }
}
