// A melee goes on from turn to turn. Its next round begins with the same units, formations, facings and ground.
import { isOnTheTable } from "./picking.js";

const nameOfRound = (pieces) => [...pieces].sort().join();

// Only the phone that entered a round knows its situation.
export function rememberRound(play, draft) {
  const lasting = ({ column, ground, staked, weapon }) => ({ column, ground, staked, weapon });
  const forEachPiece = (valueOf) => Object.fromEntries(draft.pieces.map((key) => [key, valueOf(key)]));
  const round = {
    faces: draft.faces,
    tables: forEachPiece((key) => lasting(draft.tables[key])),
    targets: forEachPiece((key) => draft.strikes[key].map(({ target }) => target)),
  };
  play.store.writeCopy("rounds", { ...play.store.read("rounds"), [nameOfRound(draft.pieces)]: round });
}

// Last turn's fights, each as { pieces, faces, tables, targets } with the pieces that are still on the table.
export function lastTurnsRounds({ battle, log, store }) {
  const remembered = store.read("rounds") ?? {};
  return log.standing
    .filter(({ tap, before }) => tap.do === "fight" && before.turn === battle.turn - 1)
    .map(({ tap }) => ({
      ...remembered[nameOfRound(tap.pieces)],
      pieces: tap.pieces.filter((key) => isOnTheTable(battle, key)),
    }));
}
