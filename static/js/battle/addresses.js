// A battle's addresses, as in armybuilder/battles/urls.py. A phone can begin a battle that the server has not seen.

export const BATTLES_ADDRESS = "/battles/";
export const QUICK_REFERENCE_ADDRESS = "/reference/quick/";
export const BEGUN_ADDRESS = "/battles/begun/";

export function battleAddress(slug, part = "") {
  return `/battles/${slug}/${part && `${part}/`}`;
}

export function slugIn(path) {
  return path.split("/")[2];
}
