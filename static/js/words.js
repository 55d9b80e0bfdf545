// The scripts' words come from data-…-label attributes in the page, where they are translated.

export function word(name, count) {
  const holders = [...document.querySelectorAll("#words, #outbox")];
  const label = holders.map((holder) => holder.dataset[`${name}Label`]).find(Boolean);
  return count === undefined ? label : label.replace("{count}", withThousands(count));
}

// As the server writes them, so that a reply changes no figure that was right.
export function withThousands(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, document.body.dataset.thousandsMark);
}
