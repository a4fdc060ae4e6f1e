// A go, throw by throw: the dice tumble, lie a moment, and at last the payments are made.
import { TUMBLE_MS } from "./dice.js";

const MISS_MS = 420;
const RESULT_MS = 1300;

function afterPaying(points, paid) {
  const after = [...points];
  for (const [payer, payee, amount] of paid) {
    after[payer] -= amount;
    after[payee] += amount;
  }
  return after;
}

export function* scenes(before, moves, after) {
  // Whoever has joined meanwhile needs a place at once.
  const points = after.points.map((_, seat) => before.points[seat] ?? 0);
  let position = { ...before, order: after.order, points };
  for (const { number, events } of moves) {
    const go = events.find((event) => event.kind === "threw");
    if (!go) continue;
    const { seat, round, throws, hand, banking } = go;
    position = { ...position, round, goes: position.goes + 1 };
    if (banking) position = { ...position, banker: seat, banker_point: null };

    for (let count = 1; count <= throws.length; count++) {
      position = { ...position, last_go: { seat, throws: throws.slice(0, count) } };
      const scene = { position, turn: seat, moves: number - 1 };
      yield { ...scene, effect: "tumbling", ms: TUMBLE_MS };
      if (count < throws.length) yield { ...scene, effect: "missed", ms: MISS_MS };
    }
    position = {
      ...position,
      last_go: { seat, throws, hand },
      points: afterPaying(position.points, go.paid),
      banker_point: banking && !go.paid.length ? go.point : position.banker_point,
    };
    yield { position, turn: seat, moves: number, effect: "decided", ms: RESULT_MS };
  }
}
