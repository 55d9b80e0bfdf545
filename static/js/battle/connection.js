// Asks the server for news every few seconds, and knows how things stand with it. The outbox does the sending.

import * as outbox from "../outbox.js";
import { ask, csrfToken } from "../requests.js";
import { battleAddress, BATTLES_ADDRESS } from "./addresses.js";
import { fetchWithin, SLOW_MS } from "./fetching.js";

const ASKING_PAUSE_MS = 3000;
const PAUSE_WHEN_FINISHED_MS = 15_000;
const DELETING_MS = 10_000; // for two replies, since it leads on to the list of battles
const STATE_BY_STATUS = { 401: "signed-out", 404: "gone" };

export class Connection {
  // `onChange` is called when there may be something new to show.
  constructor(play, onChange) {
    this.play = play;
    this.onChange = onChange;
    this.address = battleAddress(play.store.slug);
    this.state = "unknown"; // or "online", "offline", "signed-out" or "gone"
    this.refusals = []; // the outbox's commands
    this.isAsking = false;
    this.asksAgain = false;
    this.isStopped = false;
    this.timer = null;
  }

  start() {
    document.addEventListener("outbox:answer", () => this.noteAnswer());
    document.addEventListener("visibilitychange", () => this.askNow());
    addEventListener("online", () => this.askNow());
    addEventListener("offline", () => this.become("offline"));
    outbox.start();
    this.sendOldTaps();
    this.takeRefusals();
    this.askNow();
  }

  commands() {
    return outbox.all().filter((command) => command.link === this.address);
  }

  // Format 1's page kept what it had not sent under one key, as query strings.
  sendOldTaps() {
    const address = battleAddress(this.play.store.slug, "tap");
    const key = `muster ${address}`;
    try {
      for (const query of JSON.parse(localStorage.getItem(key)) ?? []) {
        const fields = new URLSearchParams(query);
        const values = { ...Object.fromEntries(fields), figures: fields.getAll("figures") };
        outbox.add({ id: values.id, address, values, link: this.address, countsOnceForGood: true });
      }
      localStorage.removeItem(key);
    } catch {
      // The browser forbids storage, so nothing was left waiting.
    }
  }

  noteAnswer() {
    if (outbox.refused().length) this.takeRefusals();
    if (!this.commands().some((command) => !command.refusal)) this.askNow();
  }

  // A refused tap leaves the screen, and a notice says why. If the whole battle is gone, the screen stays as it is.
  takeRefusals() {
    for (const command of this.commands().filter(({ refusal }) => refusal)) {
      if (command.refusal.gone) {
        outbox.discard(command);
      } else if (this.play.unconfirmed.has(command.id)) {
        this.play.drop(command.id);
        this.play.replay();
      }
    }
    this.refusals = this.commands().filter(({ refusal }) => refusal);
    this.onChange();
  }

  dismiss(command) {
    outbox.discard(command);
    this.takeRefusals();
  }

  // For a battle that was begun on this phone, and that the server would not take.
  beginAgain(command) {
    outbox.add(command);
    this.sendAllAgain();
    this.takeRefusals();
  }

  // The outbox and the server both take an id once, so this repeats nothing.
  sendAllAgain() {
    for (const tap of this.play.ownInOrder()) this.play.send(tap);
    outbox.sendNow();
  }

  become(state) {
    this.state = state;
    this.onChange();
  }

  async askNow() {
    clearTimeout(this.timer);
    if (document.hidden || this.isStopped) return;
    if (this.isAsking) {
      this.asksAgain = true;
      return;
    }
    this.isAsking = true;
    await this.askForNews();
    this.isAsking = false;
    const pause = this.play.log.isFinished() ? PAUSE_WHEN_FINISHED_MS : ASKING_PAUSE_MS;
    this.timer = setTimeout(() => this.askNow(), this.asksAgain ? 0 : pause);
    this.asksAgain = false;
  }

  async askForNews() {
    const { play } = this;
    const known = play.confirmed.length;
    const values = { known, last: play.confirmed[known - 1]?.id ?? "" };
    const wasOnlyHere = play.store.isOnlyHere();
    const slowTimer = setTimeout(() => this.become("offline"), SLOW_MS);
    const reply = await ask("#news", "GET", battleAddress(play.store.slug, "news"), { values });
    clearTimeout(slowTimer);

    if (!this.isStopped) this.become(this.takeReply(reply, known, wasOnlyHere));
  }

  // Gives the state that the reply shows.
  takeReply(reply, known, wasOnlyHere) {
    if (reply.status === 404 && wasOnlyHere) {
      outbox.sendNow();
      return "online";
    }
    if (reply.status !== 200) return STATE_BY_STATUS[reply.status] ?? "offline";

    // A club's Wi-Fi can answer with its own page for signing in.
    if (reply.getResponseHeader("Content-Type") !== "application/json") return "offline";
    this.hear(JSON.parse(reply.responseText), known);
    return "online";
  }

  hear(news, known) {
    const { play } = this;
    if (!play.setup.result_link) {
      play.setup.result_link = news.result_link;
      play.store.saveSetup(play.setup);
    }
    play.hear(news, known);
    if (this.state !== "online") this.sendAllAgain();
    else if (play.unconfirmed.size) outbox.sendNow();
  }

  // Deletes the battle, or for the second player leaves it. Returns whether that is known to be done.
  async remove() {
    const { store } = this.play;
    const options = { method: "POST", headers: { "X-CSRFToken": csrfToken() } };
    const reply = await fetchWithin(DELETING_MS, battleAddress(store.slug, "delete"), options);
    const isDeleted = reply?.status === 404 || (reply?.ok && new URL(reply.url).pathname === BATTLES_ADDRESS);
    if (!isDeleted && !store.isOnlyHere()) return false;

    for (const command of this.commands()) outbox.discard(command);
    this.stop();
    return true;
  }

  // Nothing of the battle is left on the device, and nothing that is on its way will put it back.
  stop() {
    this.isStopped = true;
    this.play.store.clear();
  }
}
