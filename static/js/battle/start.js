// The page that starts a battle. With no signal the battle begins here, between armies that this device holds.
import * as outbox from "../outbox.js";
import { csrfToken } from "../requests.js";
import { BEGUN_ADDRESS } from "./addresses.js";
import { fetchWithin, HELD_COPY_MS, serverAnswers } from "./fetching.js";
import { nameProblem, numberProblem, tidied } from "./sheets/typed.js";
import { beginOnThisDevice, Store } from "./store.js";
import { _, labelled, numberIn } from "./text.js";

const SLUG_LENGTH = 12;

const form = document.getElementById("start-battle");
const fields = form.elements;

// Gives { side, signed }. The signature lets the server trust, later on, the roster that this device showed.
async function frozenArmy(address, name) {
  const reply = await fetchWithin(HELD_COPY_MS, address);
  const copy = reply?.ok ? await reply.json().catch(() => null) : null;
  if (!copy) throw new Error(_("There is no signal, and this device has no copy of %(name)s.", { name }));
  if (copy.refusal) throw new Error(copy.refusal);
  return copy;
}

function refuse(field, problem) {
  if (problem) throw new Error(labelled(field.labels[0].textContent.trim(), problem));
}

function typedInEnemy() {
  const [name, points] = [fields.name.value, fields.points.value.trim()];
  if (tidied(name)) refuse(fields.name, nameProblem(name, fields.name.maxLength));
  if (points) refuse(fields.points, numberProblem(points, 1, Number(form.dataset.mostPoints)));
  return { name: tidied(name) || form.dataset.unnamedEnemy, points: numberIn(points) };
}

async function beginHere() {
  if (!fields.opponent.value && fields.link.value.trim()) {
    throw new Error(_("A link needs a signal. Pick an army from the list, or type the enemy in."));
  }

  const { side: enemyAddress } = fields.opponent.selectedOptions[0].dataset;
  const typed = enemyAddress ? null : typedInEnemy();
  const [own, enemy] = await Promise.all([
    frozenArmy(form.dataset.side, form.dataset.army),
    enemyAddress && frozenArmy(enemyAddress, fields.opponent.selectedOptions[0].text),
  ]);

  const slug = fields.battle.value;
  const typedSide = typed && { name: typed.name, points: typed.points ?? own.side.points, is_typed_in: true };
  const setup = { side: 0, sides: [own.side, typedSide ?? enemy.side], result_link: "" };
  const against = typed ? { name: typedSide.name, points: typedSide.points } : { enemy: enemy.signed };
  const values = { battle: slug, own: own.signed, ...against };
  if (!beginOnThisDevice(new Store(slug), setup, BEGUN_ADDRESS, values)) {
    throw new Error(_("There is no signal, and this browser cannot store a battle."));
  }
}

async function start(event) {
  event.preventDefault();
  const button = form.querySelector("button");
  if (button.getAttribute("aria-disabled") === "true") return;

  const problem = document.getElementById("start-problem");
  problem.hidden = true;
  button.setAttribute("aria-disabled", "true");
  try {
    if (!(await serverAnswers())) return await beginHere();
    fields.csrfmiddlewaretoken.value = csrfToken() || fields.csrfmiddlewaretoken.value;
    form.submit();
  } catch (error) {
    Object.assign(problem, { textContent: error.message, hidden: false });
    button.removeAttribute("aria-disabled");
  }
}

// The link and the typed-in enemy are for when no army is picked from the list.
function showWhatApplies() {
  const isPicked = Boolean(fields.opponent.value);
  Object.assign(document.getElementById("other-opponent"), { hidden: isPicked, disabled: isPicked });
}

// A held copy of this page is shown again and again, and each battle needs an id of its own.
fields.battle.value = outbox.newId().slice(0, SLUG_LENGTH);
form.addEventListener("submit", start);
fields.opponent.addEventListener("change", showWhatApplies);
addEventListener("pageshow", showWhatApplies); // after Back, the browser has by then put the choice back
