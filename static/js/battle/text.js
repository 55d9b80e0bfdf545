// The battle's words, through Django's catalogue for scripts, and its numbers.

import { withThousands } from "../words.js";

function filled(message, values) {
  return message.replace(/%\((\w+)\)s/g, (_whole, name) => values[name]);
}

export function _(message, values = {}) {
  return filled(window.gettext(message), values);
}

export function ngettext(one, many, count, values = {}) {
  return filled(window.ngettext(one, many, count), { count, ...values });
}

export function labelled(label, text) {
  return _("%(label)s: %(text)s", { label, text });
}

export function allOf(names) {
  if (names.length < 2) return names.join("");
  return _("%(others)s and %(last)s", { others: names.slice(0, -1).join(", "), last: names[names.length - 1] });
}

// A victory score can end in a half.
export function points(number) {
  return withThousands(Math.floor(number)) + (number % 1 ? "½" : "");
}

export function inPoints(number) {
  return ngettext("%(points)s point", "%(points)s points", number, { points: points(number) });
}

export function inPercent(share) {
  if (share < 0.005) return _("under 1%");
  return share.toLocaleString(document.documentElement.lang, { style: "percent" });
}

export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

// A whole number as people type it, with or without marks between its thousands. Null for anything else.
export function numberIn(text) {
  const typed = text.normalize("NFKC").trim();
  return /^(\d{1,9}|\d{1,3}([,.' ]\d{3}){1,2})$/.test(typed) ? Number(typed.replace(/\D/g, "")) : null;
}
