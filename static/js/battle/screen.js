// What is on the screen besides the battle itself: the tab, the open row, the open sheet and the last message.
// Handlers only change things. The screen is drawn again after every click and every typed figure.
import { _ } from "./text.js";
import { told, whySkipped } from "./telling.js";

const SECOND_TAP_MS = 350;
const SLOW_SECOND_TAP_MS = 700;
const MESSAGE_MS = 4000;
const LOG_PAGE = 50;

// Wide enough for both armies and the table side by side. frame.css has the same width.
const wide = matchMedia("(min-width: 1000px)");

function ancestorsOf(element) {
  return element.parentElement ? [element.parentElement, ...ancestorsOf(element.parentElement)] : [];
}

export class Screen {
  constructor(place, play, connection, paint) {
    this.place = place;
    this.play = play;
    this.connection = connection;
    this.paint = paint;

    this.tab = "yours";
    this.openRow = null;
    this.logLength = LOG_PAGE;
    this.message = "";
    this.isGuarded = false;
    this.isPainting = false;
    this.notedSkips = new Set(play.store.read("noted"));
    this.sheetKey = `${play.store.prefix}sheet`;
    this.sheet = history.state?.sheet ? this.keptSheet() : null;
  }

  get battle() {
    return this.play.battle;
  }

  get isWide() {
    return wide.matches;
  }

  start() {
    this.place.addEventListener("click", (event) => this.ignoreIfGuarded(event), { capture: true });
    for (const type of ["click", "input", "change", "submit"]) {
      this.place.addEventListener(type, () => this.draw());
    }
    wide.addEventListener("change", () => this.draw());
    addEventListener("popstate", () => this.followHistory());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.closeSheet());
    addEventListener("pagehide", () => this.keepSheet());
    document.addEventListener("visibilitychange", () => this.keepSheet());
    this.draw();
  }

  draw() {
    if (this.isPainting) return; // taking away a box that was typed in makes it tell of its change
    const focused = document.activeElement;
    const surroundings = this.place.contains(focused) ? ancestorsOf(focused) : [];
    this.paintOrDropSheet();

    // A keyboard's focus must not fall back to the top of the page when its button goes.
    // It goes onward if it can, since a second Enter would otherwise press Undo.
    const stillThere = focused.isConnected ? null : surroundings.find((element) => element.isConnected);
    const nearby = stillThere?.querySelector(":scope > .onward") ?? stillThere?.querySelector("button");
    const wanted = this.wantsFocus && this.place.querySelector(this.wantsFocus);
    (wanted || nearby || null)?.focus({ preventScroll: true });
    this.wantsFocus = null;
  }

  // A sheet outlasts a reload, so one that cannot be drawn would otherwise hide the battle for good.
  paintOrDropSheet() {
    this.isPainting = true;
    try {
      this.paint();
    } catch (error) {
      this.closeSheet();
      this.paint();
      throw error;
    } finally {
      this.isPainting = false;
    }
  }

  noteSkips(entries) {
    for (const { tap } of entries) this.notedSkips.add(tap.id);
    this.play.store.writeCopy("noted", [...this.notedSkips]);
  }

  showEarlierSteps() {
    this.logLength += LOG_PAGE;
  }

  toggleRow(key) {
    this.openRow = this.openRow === key ? null : key;
    this.draw();
    this.place.querySelector(".piece-details .keypad")?.scrollIntoView({ block: "nearest" });
  }

  // Makes a tap and says what it did, or why it can do nothing. Returns whether it was made.
  tap(fields) {
    const { entry, reason } = this.play.make(fields);
    this.say(entry ? told(this.play, entry) : _("Nothing was done. %(why)s", { why: whySkipped(reason, fields) }));
    return Boolean(entry);
  }

  // For a tap that must not be made twice by a double tap.
  tapOnce(fields) {
    this.tap(fields);
    this.guard();
  }

  say(message) {
    this.message = message;
    clearTimeout(this.messageTimer);
    this.messageTimer = setTimeout(() => {
      this.message = "";
      this.draw();
    }, MESSAGE_MS);
  }

  // After a tap that puts something else under the finger, the second half of a double tap must do nothing.
  guard() {
    this.setGuarded(true);
    clearTimeout(this.guardTimer);
    this.guardTimer = setTimeout(() => this.setGuarded(false), SECOND_TAP_MS);
  }

  // Next has just come under the finger, and even a slow second tap must not skip a phase.
  guardNext() {
    this.place.classList.add("next-guarded");
    clearTimeout(this.nextGuardTimer);
    this.nextGuardTimer = setTimeout(() => this.place.classList.remove("next-guarded"), SLOW_SECOND_TAP_MS);
  }

  setGuarded(isGuarded) {
    this.isGuarded = isGuarded;
    this.place.classList.toggle("guarded", isGuarded);
  }

  ignoreIfGuarded(event) {
    if (!this.isGuarded) return;
    event.preventDefault();
    event.stopPropagation();
  }

  showTab(tab) {
    this.tab = tab;
    if (!this.isWide) scrollTo(0, 0);
  }

  // A sheet is a step in the browser's history, so that Back cancels it and does not leave the battle.
  // It remembers the moment at which it was opened, which tells a fight entered on both phones from two fights.
  openSheet(kind, draft = {}) {
    if (!history.state?.sheet) history.pushState({ sheet: true }, "");
    this.sheet = { kind, draft, moment: this.play.moment() };
    this.message = "";
    this.turnPage();
  }

  // For a sheet that has just opened or gone on to its next step.
  turnPage() {
    this.wantsFocus = ".sheet h2";
    this.guard();
    (this.isWide ? this.place.querySelector(".third-pane") : window).scrollTo(0, 0);
  }

  closeSheet() {
    if (!this.sheet) return;
    this.dropSheet();
    history.back();
  }

  dropSheet() {
    this.wantsFocus = `[data-opens="${this.sheet.kind}"]`;
    this.sheet = null;
    this.keepSheet();
    this.guard();
    this.guardNext();
    this.place.querySelector(".third-pane")?.scrollTo(0, 0); // where its buttons are
  }

  followHistory() {
    if (this.sheet && !history.state?.sheet) this.dropSheet();
    this.draw();
  }

  // A phone may drop a page that is out of sight. Half a fight is then still there when it loads again.
  keepSheet() {
    try {
      if (this.sheet) sessionStorage.setItem(this.sheetKey, JSON.stringify(this.sheet));
      else sessionStorage.removeItem(this.sheetKey);
    } catch {
      // Storage is turned off or full, and the battle's own notice says so.
    }
  }

  keptSheet() {
    try {
      return JSON.parse(sessionStorage.getItem(this.sheetKey));
    } catch {
      return null;
    }
  }
}
