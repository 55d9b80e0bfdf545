// The table as a simple map, in inches, with the player's own edge at the bottom.
import { html, svg } from "../../../vendor/lit-html.js";
import { SIDES } from "../engine/state.js";
import { placeOf, SECTORS } from "../engine/terrain.js";
import { _ } from "../text.js";

const SECTOR = 24;
const [WIDTH, DEPTH] = [72, 48];
const ZONE = { width: 66, depth: 9, fromEdge: 3 };
const RADIUS = { small: 3, medium: 4, large: 5 };
const TOWARDS = { top: [0, -1], bottom: [0, 1], left: [-1, 0], right: [1, 0] };

export const sectorLetter = (sector) => "ABCDEF"[sector];
export const terrainOfKind = (rules, kind) => Object.values(rules.terrain).find((each) => each.kind === kind);

function middleOf(sector) {
  const { column, row } = placeOf(sector);
  return [(column + 0.5) * SECTOR, (row + 0.5) * SECTOR];
}

function edgePoint(sector, edge) {
  const [[x, y], [across, down]] = [middleOf(sector), TOWARDS[edge]];
  return [x + (across * SECTOR) / 2, y + (down * SECTOR) / 2];
}

// A watercourse runs from edge to edge, and a road from its village to one edge.
function course({ kind, details, route, edges }) {
  const exit = edgePoint(route[route.length - 1], edges[edges.length - 1]);
  const entry = edges.length > 1 ? [edgePoint(route[0], edges[0])] : [];
  const look = kind === "watercourse" ? (details.includes("river") ? "river" : "stream") : "road";
  return svg`<polyline class=${look} points=${[...entry, ...route.map(middleOf), exit].join(" ")} />`;
}

function feature(rules, piece, [x, y], words) {
  const radius = RADIUS[piece.details.find((detail) => detail in RADIUS)] ?? RADIUS.medium;
  const isBuilt = ["village", "farm", "fort", "monument", "fields"].includes(piece.kind);
  const [width, depth] = [radius * 2, radius * 1.5];
  const look = `ground ${piece.kind}`;
  const shape = isBuilt
    ? svg`<rect class=${look} x=${x - width / 2} y=${y - depth / 2} width=${width} height=${depth} rx="0.5" />`
    : svg`<ellipse class=${look} cx=${x} cy=${y} rx=${radius * 1.2} ry=${radius * 0.85} />`;
  return [shape, words(terrainOfKind(rules, piece.kind).name, x, y)];
}

function sectorFeatures(battle, sector, words) {
  const pieces = (battle.terrain[sector] ?? []).filter(({ kind }) => kind !== "watercourse");
  const [x, y] = middleOf(sector);
  const step = (SECTOR - 6) / pieces.length;
  const offset = (place) => (place - (pieces.length - 1) / 2) * step;
  return pieces.map((piece, place) => feature(battle.rules, piece, [x + offset(place) / 2, y + offset(place)], words));
}

function square(sector, words) {
  const [x, y] = middleOf(sector).map((middle) => middle - SECTOR / 2);
  const byTheCentreLine = DEPTH / 2 + (placeOf(sector).row ? 1.9 : -1.9);
  return [
    svg`<rect class="sector" x=${x} y=${y} width=${SECTOR} height=${SECTOR} />`,
    words(sectorLetter(sector), x + 1.8, byTheCentreLine, "letter"),
  ];
}

function zone(side, isOwn, words) {
  const top = side ? ZONE.fromEdge : DEPTH - ZONE.fromEdge - ZONE.depth;
  const byTheEdge = side ? ZONE.fromEdge / 2 : DEPTH - ZONE.fromEdge / 2;
  return [
    svg`<rect class="zone" x=${(WIDTH - ZONE.width) / 2} y=${top} width=${ZONE.width} height=${ZONE.depth} />`,
    words(isOwn ? _("Your deployment zone") : _("Their deployment zone"), WIDTH / 2, byTheEdge),
  ];
}

export function map({ battle, play }) {
  // The second player sits opposite, so their map is turned round and its words are turned back.
  const turn = play.side ? 180 : 0;
  const words = (text, x, y, look = "") =>
    svg`
      <text class=${look} x=${x} y=${y}
        transform="rotate(${turn} ${x} ${y})">${text}</text>
    `;
  const courses = Object.values(battle.terrain).flat().filter(({ route }) => route.length);
  const label = _("Map of the table. The list below says what is in each sector.");

  return html`
    <svg class="map" viewBox="0 0 ${WIDTH} ${DEPTH}" role="img" aria-label=${label}>
      <g transform="rotate(${turn} ${WIDTH / 2} ${DEPTH / 2})">
          ${SECTORS.map((sector) => square(sector, words))}
          ${courses.map(course)}
          ${SIDES.map((side) => zone(side, side === play.side, words))}
          ${SECTORS.map((sector) => sectorFeatures(battle, sector, words))}
        </g>
    </svg>
  `;
}
