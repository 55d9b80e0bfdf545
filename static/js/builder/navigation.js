// Goes between an army's pages with no reload, and sees that the page which is drawn is the newest.

import * as outbox from "../outbox.js";
import { ask, isPassingTrouble, noteTrouble } from "../requests.js";
import { word } from "../words.js";
import { closeMenus, renewIds } from "./buttons.js";
import { draw } from "./drawing.js";
import { controlOf, editor, isTypingBox, page } from "./page.js";
import { clearAwayGone, showPending } from "./pending.js";
import { announceShown, enterSection, sectionNamed, showSection } from "./sections.js";
import { showNotice, showStatus } from "./status.js";

const FILTER_PAUSE_MS = 150;
const RETRY_MS = 5000;
const ROOM_AROUND_OPEN_UNIT_PX = 48;

const scrollPositions = new Map(); // by place
let place = { path: location.pathname, hash: location.hash };
let latestFetch = null; // { isVisit, isLeaving, isCatchingUp }, until it is answered or a newer one takes its place
let isBehind = false; // the army has changed since this page was drawn
let pathAtFirstClick = null;
let filterTimer;
let retryTimer;

// Says how things stand, and fetches the page again once there is nothing more to send.
export function settle() {
  const isWaiting = outbox.waiting().length > 0;
  if (isBehind && !isWaiting && !latestFetch && !document.hidden) refresh();
  showStatus({ isProvisional: isWaiting || isBehind || Boolean(latestFetch?.isCatchingUp) });
  document.body.classList.toggle("visiting", Boolean(latestFetch?.isVisit));
}

// Fetching

// Gives the reply, or null if a newer fetch has taken this one's place.
async function fetchPage(address, isVisit) {
  const isLeaving = new URL(address, location.href).pathname !== place.path;
  const thisFetch = { isVisit, isLeaving, isCatchingUp: isBehind || Boolean(latestFetch?.isCatchingUp) };
  latestFetch = thisFetch;
  isBehind = false;
  settle();
  const reply = await ask("#visits", "GET", address);
  if (latestFetch !== thisFetch) return null;
  latestFetch = null;
  noteTrouble(reply);
  return reply;
}

async function refresh() {
  const reply = await fetchPage(location.pathname + location.search, false);
  if (!reply) return;
  if (reply.status === 200) arrive(reply);
  else showPending();
  tryAgainIfFailed(reply);
  settle();
}

function tryAgainIfFailed(reply) {
  clearTimeout(retryTimer);
  if (reply.status === 0 || reply.status >= 500) retryTimer = setTimeout(catchUp, RETRY_MS);
}

// Somebody else, or another device, may have changed the army meanwhile.
function catchUp() {
  if (!document.hidden && !latestFetch && !outbox.waiting().length) refresh();
}

// `how` is the method of `history` that records it, or null after Back, which has done so already.
async function visit(address, how, keepsScroll = false) {
  const wanted = new URL(address, location.href);
  const reply = await fetchPage(wanted.pathname + wanted.search, true);
  if (!reply) return;
  if (reply.status === 200) {
    const isRedirected = reply.getResponseHeader("Muster-Page") !== wanted.pathname;
    if (isRedirected) history[how ?? "replaceState"](null, "", reply.getResponseHeader("Muster-Page"));
    else if (how) history[how](null, "", wanted);
    arrive(reply, keepsScroll);
  } else if (isPassingTrouble(reply)) {
    if (!how) history.pushState(null, "", place.path + place.hash);
    if (reply.status !== 401) showNotice(word("notOpened"));
    tryAgainIfFailed(reply);
  } else {
    location.assign(wanted); // for the browser to show the error's own page
  }
  settle();
}

function arrive(reply, keepsScroll = false) {
  const address = reply.getResponseHeader("Muster-Page");
  const isSamePage = address === page().address;
  if (isSamePage && Number(reply.getResponseHeader("Muster-Version")) < Number(page().version)) return;
  if (address !== location.pathname) history.replaceState(null, "", address); // its unit has been removed

  if (isSamePage && location.hash === place.hash) {
    draw(reply);
  } else {
    changePlace(() => draw(reply), keepsScroll);
    renewIds();
    bringOpenUnitIntoView();
  }
  if (!outbox.waiting().length) announceShown();
}

// A null `reply` is one that another tab had.
export function takeAnswer({ command, reply, sentFrom }) {
  const isForThisPage = reply?.status === 200 && sentFrom === location.pathname && !latestFetch?.isLeaving;
  if (!isForThisPage) {
    isBehind = true;
    return;
  }
  const address = reply.getResponseHeader("Muster-Page");
  const opensNewUnit = command.values.opens_from === location.pathname && address !== location.pathname;
  isBehind = opensNewUnit && isAtWorkHere();
  if (isBehind) return;
  if (address !== location.pathname) latestFetch = null; // it was for the page that is now left
  if (opensNewUnit) history.pushState(null, "", address);
  arrive(reply, opensNewUnit && document.getElementById("designer") !== null);
  // Otherwise the focus could stay on the button, and a second Enter make a second unit.
  if (opensNewUnit) document.querySelector("#summary a").focus({ preventScroll: true });
}

// A player who has gone on with the open unit is not taken away from it.
function isAtWorkHere() {
  const isTyping = isTypingBox(document.activeElement) && editor()?.contains(document.activeElement);
  return Boolean(isTyping) || outbox.waiting().some(controlOf);
}

// Places: a page, and which of its sections is open

function changePlace(change, keepsScroll = false) {
  const former = place;
  const formerScroll = scrollY;
  scrollPositions.set(former.path + former.hash, formerScroll);
  place = { path: location.pathname, hash: location.hash };

  clearTimeout(filterTimer);
  closeMenus();
  clearAwayGone();
  change();
  enterSection(former.hash);

  const anchor = place.hash && !sectionNamed(place.hash) && document.getElementById(place.hash.slice(1));
  if (anchor) anchor.scrollIntoView();
  else scrollTo(0, keepsScroll ? formerScroll : (scrollPositions.get(place.path + place.hash) ?? 0));
}

function goToSection() {
  changePlace(showSection);
  announceShown();
  settle();
}

// Back leaves a section for the page that it was opened over, however many others were opened in between.
function openSection(hash) {
  if (location.hash) history.replaceState(history.state, "", hash);
  else history.pushState({ isOverItsPage: true }, "", hash);
  goToSection();
}

function closeSection() {
  const isOverItsPage = history.state?.isOverItsPage;
  history.replaceState(null, "", location.pathname);
  goToSection();
  if (isOverItsPage) history.back();
}

function bringOpenUnitIntoView() {
  const list = document.getElementById("unit-list");
  const row = list?.querySelector("[aria-current]");
  if (!row) return;
  const highest = row.offsetTop - ROOM_AROUND_OPEN_UNIT_PX;
  const lowest = row.offsetTop + row.offsetHeight + ROOM_AROUND_OPEN_UNIT_PX - list.clientHeight;
  const isInView = row.offsetTop >= list.scrollTop && lowest - ROOM_AROUND_OPEN_UNIT_PX <= list.scrollTop;
  if (!isInView) list.scrollTop = Math.max(lowest, Math.min(list.scrollTop, highest));
}

// Listening

// The second half of a double click was aimed at the page before, and not at whatever stands there now.
function ignoreStrayClick(event) {
  if (event.detail <= 1) {
    pathAtFirstClick = place.path;
  } else if (pathAtFirstClick && pathAtFirstClick !== place.path) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || opensElsewhere || "leavesAtOnce" in link.dataset || link.matches(".skip")) return;

  const isThisPage = link.pathname === location.pathname && ["", location.search].includes(link.search);
  if (isThisPage && link.hash) {
    event.preventDefault();
    openSection(link.hash);
  } else if ("visit" in link.dataset) {
    event.preventDefault();
    const keepsSection = "keepsSection" in link.dataset && document.getElementById("designer") !== null;
    const how = isThisPage ? "replaceState" : "pushState";
    visit(keepsSection ? link.pathname + location.search + location.hash : link.href, how, keepsSection);
  }
}

function filterPage(form) {
  clearTimeout(filterTimer);
  const address = `${location.pathname}?${new URLSearchParams(new FormData(form))}`;
  filterTimer = setTimeout(() => visit(address, "replaceState"), FILTER_PAUSE_MS);
}

function goBackOrForward() {
  if (location.pathname !== place.path) return visit(location.href, null);
  if (latestFetch?.isVisit) latestFetch = null;
  if (location.hash !== place.hash) goToSection();
  else settle();
}

export function start() {
  showSection();
  bringOpenUnitIntoView();
  announceShown();

  // The browser restores the scroll after a reload. Within the builder it would do so before the page had come.
  addEventListener("pageshow", () => setTimeout(() => (history.scrollRestoration = "manual")));
  addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
  addEventListener("popstate", goBackOrForward);

  addEventListener("click", ignoreStrayClick, { capture: true });
  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-close-section]")) closeSection();
    else followLink(event);
  });

  for (const name of ["input", "submit"]) {
    document.addEventListener(name, (event) => {
      const form = event.target.closest("[data-filters-page]");
      if (!form) return;
      event.preventDefault();
      filterPage(form);
    });
  }

  document.addEventListener("visibilitychange", catchUp);
  addEventListener("online", catchUp);
}
