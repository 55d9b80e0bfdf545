// Rolls on the table of terrain (pp. 6 to 8). Sectors 0 to 2 lie along the top of the map, and 3 to 5 below them.

import { die, oneOf } from "./dice.js";

const COLUMNS = 3;
export const SECTORS = [0, 1, 2, 3, 4, 5];

export function placeOf(sector) {
  return { column: sector % COLUMNS, row: Math.floor(sector / COLUMNS) };
}

function edgesOf(sector) {
  const { column, row } = placeOf(sector);
  const edges = [row === 0 ? "top" : "bottom"];
  if (column === 0) edges.push("left");
  if (column === COLUMNS - 1) edges.push("right");
  return edges;
}

// One of the shortest ways. Sectors connect by their sides.
function routeBetween(from, to) {
  if (from === to) return [to];
  const [here, there] = [placeOf(from), placeOf(to)];
  const steps = [Math.sign(there.column - here.column), COLUMNS * Math.sign(there.row - here.row)].filter(Boolean);
  return [from, ...routeBetween(from + oneOf(steps), to)];
}

function featureOf(terrain, sector) {
  const feature = { kind: terrain.kind, details: terrain.further_rolls.map(oneOf) };
  if (!terrain.is_a_watercourse && !terrain.has_a_road) return feature;
  const exit = oneOf(SECTORS.filter((other) => other !== sector));
  const entry = terrain.is_a_watercourse ? [oneOf(edgesOf(sector))] : [];
  return { ...feature, route: routeBetween(sector, exit), edges: [...entry, oneOf(edgesOf(exit))] };
}

function featuresOf(rules, sector, kindsPlaced) {
  if (die() > rules.has_a_feature_on) return [];
  let terrain;
  do {
    terrain = rules.terrain[die() + die()];
  } while (terrain.once_only && kindsPlaced.includes(terrain.kind));

  const feature = featureOf(terrain, sector);
  if (!terrain.is_a_watercourse) return [feature];
  return [feature, ...featuresOf(rules, sector, [...kindsPlaced, terrain.kind])]; // it uses up no sector
}

// The `terrain` of a tap that rolls these sectors, and leaves the others.
export function rollTerrain(battle, sectors) {
  const kept = SECTORS.filter((sector) => !sectors.includes(sector)).flatMap((sector) => battle.terrain[sector] ?? []);
  const kindsPlaced = kept.map((feature) => feature.kind);
  return sectors.map((sector) => {
    const features = featuresOf(battle.rules, sector, kindsPlaced);
    kindsPlaced.push(...features.map((feature) => feature.kind));
    return { sector, features };
  });
}
