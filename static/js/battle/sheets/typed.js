// Checks of what a player types into a sheet. Each gives the problem in words, or "" for none.
import { _, numberIn, points } from "../text.js";

// A name pasted from elsewhere may bring tabs and line ends with it.
export const tidied = (text = "") => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

export function nameProblem(text, most) {
  if (!tidied(text)) return _("Enter a name.");
  return [...tidied(text)].length > most ? _("A name can have %(most)s characters at most.", { most }) : "";
}

export function numberProblem(text = "", least, most) {
  const number = numberIn(text);
  const isGood = number !== null && number >= least && number <= most;
  return isGood
    ? ""
    : _("Enter a whole number from %(least)s to %(most)s.", { least: points(least), most: points(most) });
}
