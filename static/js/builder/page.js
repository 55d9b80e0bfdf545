// What the scripts need to know of the page that is drawn now. Each reply may change any of it.

export function page() {
  return document.getElementById("page").dataset;
}

// The form whose controls set fields. The page for adding a unit has none.
export function editor() {
  return document.getElementById("editor");
}

export function isTypingBox(element) {
  return element.matches("textarea, input:not([type]), input[type=search]");
}

// The control that an edit came from, if it is on this page.
export function controlOf(command) {
  if (!command.control || command.address !== editor()?.dataset.command) return null;
  return document.getElementById(command.control);
}

// The address of the section that holds it.
export function linkTo(control) {
  const section = control.closest("[data-section]")?.dataset.section;
  return section ? `${page().address}#${section}` : page().address;
}

export function isSameControl(one, other) {
  return Boolean(one.control) && one.control === other.control && one.address === other.address;
}

let typedIn = null;
addEventListener("input", ({ target }) => (typedIn = target), { capture: true });
addEventListener("focusout", () => (typedIn = null), { capture: true });

// A box that only has the focus is not.
export function isBeingTypedIn(control) {
  return control === typedIn && isTypingBox(control);
}

let pageHasMoved = false;

// Call it when a tap has put something else under the finger. The rest of a double tap then does nothing.
export function noteMove() {
  pageHasMoved = true;
}

function ignoreRestOfDoubleTap(event) {
  if (event.detail === 1) pageHasMoved = false;
  if (event.detail > 1 && pageHasMoved) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

addEventListener("click", ignoreRestOfDoubleTap, { capture: true });
