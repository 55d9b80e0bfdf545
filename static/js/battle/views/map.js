// The table as a simple map, in inches, with the player's own edge at the bottom.
import { html, svg } from "../../../vendor/lit-html.js";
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

function feature(rules, piece, [x, y], upright) {
  const radius = RADIUS[piece.details.find((detail) => detail in RADIUS)] ?? RADIUS.medium;
  const isBuilt = ["village", "farm", "fort", "monument", "fields"].includes(piece.kind);
  const shape = isBuilt
    ? svg`<rect class="ground ${piece.kind}" x=${x - radius} y=${y - radius * 0.75} width=${radius * 2} height=${radius * 1.5} rx="0.5" />`
    : svg`<ellipse class="ground ${piece.kind}" cx=${x} cy=${y} rx=${radius * 1.2} ry=${radius * 0.85} />`;
  return svg`${shape}<text x=${x} y=${y} transform=${upright(x, y)}>${terrainOfKind(rules, piece.kind).name}</text>`;
}

function sectorFeatures(battle, sector, upright) {
  const pieces = (battle.terrain[sector] ?? []).filter(({ kind }) => kind !== "watercourse");
  const [x, y] = middleOf(sector);
  const step = (SECTOR - 6) / pieces.length;
  const offset = (place) => (place - (pieces.length - 1) / 2) * step;
  return pieces.map((piece, place) => feature(battle.rules, piece, [x + offset(place) / 2, y + offset(place)], upright));
}

export function map({ battle, play }) {
  // The second player sits opposite, so their map is turned round and its words are turned back.
  const turn = play.side ? 180 : 0;
  const upright = (x, y) => `rotate(${turn} ${x} ${y})`;
  const courses = Object.values(battle.terrain).flat().filter(({ route }) => route.length);

  const square = (sector) => {
    const [x, y] = middleOf(sector).map((middle) => middle - SECTOR / 2);
    const [letterX, letterY] = [x + 1.8, DEPTH / 2 + (placeOf(sector).row ? 1.9 : -1.9)];
    return svg`<rect class="sector" x=${x} y=${y} width=${SECTOR} height=${SECTOR} />
      <text class="letter" x=${letterX} y=${letterY} transform=${upright(letterX, letterY)}>${sectorLetter(sector)}</text>`;
  };
  const zone = (side) => {
    const top = side ? ZONE.fromEdge : DEPTH - ZONE.fromEdge - ZONE.depth;
    const labelAt = side ? ZONE.fromEdge / 2 : DEPTH - ZONE.fromEdge / 2;
    return svg`<rect class="zone" x=${(WIDTH - ZONE.width) / 2} y=${top} width=${ZONE.width} height=${ZONE.depth} />
      <text x=${WIDTH / 2} y=${labelAt} transform=${upright(WIDTH / 2, labelAt)}>${side === play.side ? _("Your deployment zone") : _("Their deployment zone")}</text>`;
  };

  return html`<svg class="map" viewBox="0 0 ${WIDTH} ${DEPTH}" role="img" aria-label=${_("Map of the table. The list below says what is in each sector.")}>
    <g transform="rotate(${turn} ${WIDTH / 2} ${DEPTH / 2})">
      ${SECTORS.map(square)} ${courses.map(course)} ${[0, 1].map(zone)} ${SECTORS.map((sector) => sectorFeatures(battle, sector, upright))}
    </g>
  </svg>`;
}
