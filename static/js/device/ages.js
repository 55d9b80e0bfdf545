// Says how long ago something was, in the page's language.

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

// Such as "5 minutes ago".
export function ageOf(time) {
  const words = new Intl.RelativeTimeFormat(document.documentElement.lang);
  const age = Math.max(1000, Date.now() - time);
  if (age >= DAY_MS) return words.format(-Math.floor(age / DAY_MS), "day");
  if (age >= HOUR_MS) return words.format(-Math.floor(age / HOUR_MS), "hour");
  if (age >= MINUTE_MS) return words.format(-Math.floor(age / MINUTE_MS), "minute");
  return words.format(-Math.floor(age / 1000), "second");
}
