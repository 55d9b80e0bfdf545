// The buttons that post a command of their own, and the menus that hold some of them.
//
// data-command is its address, and its name and value go with it.
// data-once: it keeps one id until its menu closes or another page opens, so a second tap is the same command.
// data-opens: the unit that it makes is opened.
// data-effect and data-on: what pending.js does at the tap, and to which element.

import * as outbox from "../outbox.js";
import { currentTrouble } from "../requests.js";
import { word } from "../words.js";
import { showFigures } from "./figures.js";
import { editor, linkTo, noteMove, page } from "./page.js";
import { showEffect } from "./pending.js";
import { showNotice } from "./status.js";

const usedIds = new Map(); // the command's id, by its button's

export function renewIds(within = document) {
  for (const button of within.querySelectorAll("[data-once]")) {
    usedIds.delete(button.id);
    delete button.dataset.used;
  }
  if (within === document) usedIds.clear();
}

function post(button, command) {
  const name = button.getAttribute("aria-label") ?? button.textContent.trim();
  const whole = { id: outbox.newId(), label: name, link: linkTo(button), ...command };
  const top = button.getBoundingClientRect().top;
  showEffect(whole);
  // A card that moves stays under the finger.
  if (whole.effect?.kind === "move") scrollBy(0, button.getBoundingClientRect().top - top);
  showFigures();
  outbox.add(whole);
}

function neighbourOf(card, direction) {
  const sibling = direction === "up" ? "previousElementSibling" : "nextElementSibling";
  let neighbour = card[sibling];
  while (neighbour && "gone" in neighbour.dataset) neighbour = neighbour[sibling];
  return neighbour;
}

function effectOf(button) {
  const { effect: kind, on } = button.dataset;
  if (!kind) return null;
  const effect = { kind, on, page: page().address };
  if (kind === "move") effect.neighbour = neighbourOf(document.getElementById(on), button.value)?.id;
  if (kind === "move" || kind === "hide") noteMove();
  return effect;
}

function press(button) {
  if (usedIds.has(button.id)) return outbox.sendNow();

  const values = button.name
    ? {
      [button.name]: button.value,
    }
    : {};
  if ("opens" in button.dataset) values.opens_from = location.pathname;
  const command = { id: outbox.newId(), address: button.dataset.command, values, effect: effectOf(button) };
  if ("once" in button.dataset) {
    usedIds.set(button.id, command.id);
    button.dataset.used = "";
  }
  post(button, command);
  if (currentTrouble() === "offline" && !command.effect) showNotice(word("heldUp"));
}

// A refused command did nothing, so its button can be tried again.
export function freeButtonOf(command) {
  for (const [buttonId, commandId] of usedIds) {
    if (commandId !== command.id) continue;
    usedIds.delete(buttonId);
    delete document.getElementById(buttonId)?.dataset.used;
  }
}

function addRow(button) {
  const rows = button.closest("[data-rows]");
  const values = { rows: rows.dataset.rows, row: outbox.newId() };
  const effect = { kind: "addRow", on: rows.id, page: page().address };
  post(button, { address: editor().dataset.addRow, values, effect });
  const row = document.getElementById(`row-${values.row}`);
  row.scrollIntoView({ block: "nearest" });
  row.querySelector("input").select();
  row.querySelector("input").focus();
  noteMove();
}

function removeRow(button) {
  const row = button.closest("[data-row]");
  const rows = row.closest("[data-rows]");
  const values = { rows: rows.dataset.rows, row: row.dataset.row };
  for (const command of outbox.refused()) {
    if (command.values.row === values.row && command.address === editor().dataset.command) outbox.forget(command.id);
  }
  rows.querySelector("[data-adds-row]").focus({ preventScroll: true });
  const effect = { kind: "remove", on: row.id, page: page().address };
  post(button, { address: editor().dataset.removeRow, values, effect });
}

export function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (menu === except) continue;
    menu.open = false;
    renewIds(menu);
  }
}

export function start() {
  document.addEventListener("click", ({ target }) => {
    const menu = target.closest("details.menu");
    closeMenus(target.closest("a") ? null : menu);
    if (menu && target.closest("summary")) renewIds(menu);

    const button = target.closest("button");
    if (!button || button.matches(".history")) return;
    if (button.dataset.command) press(button);
    else if ("addsRow" in button.dataset) addRow(button);
    else if ("removesRow" in button.dataset) removeRow(button);
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    const openMenu = document.querySelector("details.menu[open] summary");
    const linkToSection = document.querySelector("#summary a[aria-current]");
    (openMenu ?? linkToSection)?.focus();
    closeMenus();
  });
}
