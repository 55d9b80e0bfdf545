// Reads a search as rules/engine/searching.py does: blind to case, accents and plurals.

const LETTERS = { "’": "'", "‘": "'", ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe" };

// Each is an ending, the singular's, and the fewest letters that the singular can have.
const PLURALS = [
  ["s", "", 3],
  ["es", "", 3],
  ["ves", "f", 3],
  ["ies", "y", 3],
  ["men", "man", 3],
  ["f", "ves", 3], // so that "elf" finds Elves
  ["e", "", 6],
  ["n", "", 6],
  ["en", "", 6],
];

function plain(text) {
  const letters = text.toLowerCase().replace(/[^ -~]/g, (letter) => LETTERS[letter] ?? letter);
  const unaccented = letters.normalize("NFKD").replace(/[\u0300-\u036f\u00ad]/g, "");
  return unaccented.replace(/\barmor\b/g, "armour").replace(/(^|[^a-z])w(?=\d)/g, "$1d");
}

function wordsIn(text) {
  return plain(text).split(/\s+/).filter(Boolean);
}

function spellings(word) {
  const found = [word];
  for (const [ending, singularEnding, shortest] of PLURALS) {
    const singular = word.slice(0, -ending.length) + singularEnding;
    if (word.endsWith(ending) && singular.length >= shortest) found.push(singular);
  }
  return found;
}

export class Search {
  constructor(query) {
    this.words = wordsIn(query).map(spellings); // each in all its forms
    this.isBlank = this.words.length === 0;
  }

  // Whether the text holds every word.
  finds(text) {
    const searched = plain(text);
    return this.words.every((forms) => forms.some((form) => searched.includes(form)));
  }

  // Whether the query is the whole of this name, and no more.
  is(name) {
    const words = wordsIn(name);
    return words.length === this.words.length && words.every((word, place) => this.words[place].includes(word));
  }
}
