// Opens the battle that the address names, from what the server sent or else from what this browser holds.
import { render } from "../../vendor/lit-html.js";
import { slugIn } from "./addresses.js";
import { Connection } from "./connection.js";
import { Play } from "./play.js";
import { Screen } from "./screen.js";
import { Store } from "./store.js";
import { frame, heading, missingBattle, plainHeading } from "./views/frame.js";

// Another tab writes a tap in several steps. They are read together once it has gone quiet.
const SETTLING_MS = 100;

const place = document.getElementById("battle");
const head = document.getElementById("battle-head");

function jsonIn(id) {
  const script = document.getElementById(id);
  return script && JSON.parse(script.textContent);
}

function close(screen) {
  screen.connection.stop();
  screen.closeSheet();
  screen.draw();
}

function followOtherTabs(screen) {
  const { play } = screen;
  let settling;
  addEventListener("storage", ({ key, newValue }) => {
    const isCleared = key === null || (key === `${play.store.prefix}setup` && newValue === null);
    if (isCleared) close(screen); // signed out, forgotten or deleted in another tab
    if (screen.connection.isStopped) return;

    if (key.startsWith(play.store.prefix)) play.hearOfChange(key.slice(play.store.prefix.length), JSON.parse(newValue));
    clearTimeout(settling);
    settling = setTimeout(() => {
      if (screen.connection.isStopped) return;
      play.catchUpWithStore();
      screen.draw();
    }, SETTLING_MS);
  });
}

// The browser lets go of the lock whenever the page is hidden, and refuses it when the battery is low.
function keepAwake() {
  const lock = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", lock);
  lock();
}

function open(store, setup, news) {
  const play = new Play(jsonIn("rules"), setup, store, news);
  const connection = new Connection(play, () => screen.draw());
  const screen = new Screen(place, play, connection, () => {
    render(connection.isStopped ? plainHeading() : heading(screen), head);
    render(connection.isStopped ? missingBattle() : frame(screen), place);
  });

  head.replaceChildren();
  screen.start();
  connection.start();
  followOtherTabs(screen);
  keepAwake();
}

place.replaceChildren();

const store = new Store(slugIn(location.pathname));
const sent = jsonIn("battle-data");
if (sent) store.saveSetup(sent.setup);

const setup = sent?.setup ?? store.setup();
if (setup) open(store, setup, sent?.news ?? null);
else render(missingBattle(), place);
Store.dropOldest();
