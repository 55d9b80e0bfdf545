// Holds commands, in order, until the server has answered each. Controls put commands in, and only this sends.
//
// A command is { address, values } and whatever its page needs to show it. It gains an `id`, an `owner` and an `order`.
// One with `countsOnceForGood` is known to the server by its id for ever, so it may wait for any length of time.
// One that is refused gains a `refusal`, and is kept until the player has dealt with it.
// Each is stored under its own key, so that tabs never overwrite each other's. Two tabs may both send one: the server
// applies an id once.
//
// Events, on the document: "outbox:change", and "outbox:answer" with the { command, reply, sentFrom }.

import { ask, isPassingTrouble, NO_REPLY, noteTrouble, visitorKeys } from "./requests.js";
import { word } from "./words.js";

const KEY_PREFIX = "muster.outbox.";
const LONGEST_WAIT_MS = 30 * 24 * 60 * 60 * 1000; // the server remembers an id for twice as long
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;
const MOST_SERVER_FAULTS = 3; // for one command, which is then set aside so that it holds up no other

const commands = new Map(); // by id
const unstored = new Set(); // the ids of those that the browser had no room for

let lastOrder = 0;
let isSending = false;
let sendTimer;
let retryPause = FIRST_RETRY_MS;
let serverFaults = 0;

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// This visitor's commands, oldest first.
export function all() {
  const keys = visitorKeys();
  const own = [...commands.values()].filter((command) => keys.includes(command.owner));
  return own.sort((one, other) => one.order - other.order);
}

export function waiting() {
  return all().filter((command) => !command.refusal);
}

export function refused() {
  return all().filter((command) => command.refusal);
}

// `pause` is how long to wait before sending, in case a newer command takes this one's place.
// Returns the command as it is held.
export function add(command, pause = 0) {
  const earlier = commands.get(command.id);
  if (earlier && !earlier.refusal) return earlier;
  lastOrder = Math.max(Date.now(), lastOrder + 1);
  const held = { id: newId(), ...command, owner: visitorKeys()[0], order: lastOrder, wasSent: false, refusal: null };
  store(held);
  sendAfter(pause);
  announce("outbox:change");
  return held;
}

// Whether it is still to be sent. This needs no `start`.
export function isStored(id) {
  try {
    return localStorage.getItem(KEY_PREFIX + id) !== null;
  } catch {
    return false;
  }
}

export function discard(command) {
  forget(command.id);
  announce("outbox:change");
}

export function sendNow() {
  sendAfter(0);
}

// Storing

export function store(command) {
  commands.set(command.id, command);
  try {
    localStorage.setItem(KEY_PREFIX + command.id, JSON.stringify(command));
  } catch {
    unstored.add(command.id);
  }
}

export function forget(id) {
  commands.delete(id);
  if (!unstored.delete(id)) localStorage.removeItem(KEY_PREFIX + id);
}

function takeIn(key, json) {
  if (!key?.startsWith(KEY_PREFIX)) return false;
  const id = key.slice(KEY_PREFIX.length);
  if (json === null) commands.delete(id);
  else commands.set(id, JSON.parse(json));
  lastOrder = Math.max(lastOrder, commands.get(id)?.order ?? 0);
  return true;
}

function readStored() {
  try {
    for (const [key, json] of Object.entries(localStorage)) takeIn(key, json);
  } catch {
    // The browser forbids storage, so nothing was left waiting.
  }
}

// Sending

function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

function sendAfter(pause) {
  clearTimeout(sendTimer);
  sendTimer = setTimeout(sendNext, pause);
}

async function sendNext() {
  const [command] = waiting();
  if (isSending || !command) return;
  if (!command.countsOnceForGood && Date.now() - command.order > LONGEST_WAIT_MS) {
    setAside(command, { reason: word("tooOld") });
    announce("outbox:change");
    return sendNow();
  }

  isSending = true;
  if (!command.wasSent) store({ ...command, wasSent: true });
  const sentFrom = location.pathname;
  const values = { ...command.values, id: command.id };
  const answer = await ask("#outbox", "POST", command.address, { values, owner: command.owner });
  const reply = isAStrangersPage(command, answer) ? NO_REPLY : answer;
  isSending = false;
  noteTrouble(reply);

  serverFaults = reply.status === 500 ? serverFaults + 1 : 0;
  if (isPassingTrouble(reply) || (serverFaults > 0 && serverFaults < MOST_SERVER_FAULTS)) {
    sendAfter(retryPause);
    retryPause = Math.min(2 * retryPause, LONGEST_RETRY_MS);
  } else {
    retryPause = FIRST_RETRY_MS;
    serverFaults = 0;
    if (reply.status < 300) forget(command.id);
    else setAside(command, refusalIn(reply));
    sendNow();
    announce("outbox:answer", { command, reply, sentFrom });
  }
  announce("outbox:change");
}

// A club's Wi-Fi can answer with its own page for signing in. Muster answers a battle's commands with no page.
function isAStrangersPage(command, reply) {
  const isAPage = reply.status === 200 && reply.getResponseHeader("Content-Type") !== "application/json";
  return command.countsOnceForGood && isAPage;
}

function refusalIn(reply) {
  if (reply.getResponseHeader("Content-Type") === "application/json") return JSON.parse(reply.responseText);
  return { reason: word(reply.status === 413 ? "tooLarge" : "failed") };
}

function setAside(command, refusal) {
  if (commands.has(command.id)) store({ ...command, wasSent: true, refusal });
}

// Call it once the page is listening.
export function start() {
  readStored();
  sendNow();

  addEventListener("storage", ({ key, newValue }) => {
    if (!takeIn(key, newValue)) return;
    if (newValue === null) announce("outbox:answer", { reply: null });
    else if (!isSending) sendAfter(LONGEST_RETRY_MS); // in case its own tab is closed first
    announce("outbox:change");
  });
  addEventListener("online", sendNow);
  document.addEventListener("visibilitychange", sendNext);
  addEventListener("beforeunload", (event) => {
    if (unstored.size) event.preventDefault();
  });
}
