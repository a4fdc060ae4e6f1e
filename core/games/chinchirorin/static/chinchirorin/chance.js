// Works a match's dice out again from its secret.

import { chanceOf } from "../replay/chance.js";

export const GAME = "chinchirorin";
// By rule set.
export const FORMATS = { 1: 1 };

function decides(thrown) {
  const dice = [...thrown].sort().join("");
  return thrown === "spill" || new Set(dice).size < 3 || dice === "123" || dice === "456";
}

function throwGo(draw, spillChance) {
  const go = [];
  do {
    const spilled = draw(10000) < spillChance;
    const dice = [draw(6) + 1, draw(6) + 1, draw(6) + 1].join("");
    go.push(spilled ? "spill" : dice);
  } while (go.length < 3 && !decides(go.at(-1)));
  return go;
}

// `wrongMove` counts from 1, and is 0 when every move follows.
export function follow(record) {
  const { draw, seats } = chanceOf(record);
  const banker = draw(seats);
  const throws = [];
  const follows = record.moves.map(({ seat, move, throws: recorded = [] }) => {
    const rightSeat = move !== "throw" || throws.length > 0 || seat === banker;
    const go = move === "throw" ? throwGo(draw, record.rules.spill_per_10000) : [];
    throws.push(...go);
    return rightSeat && JSON.stringify(go) === JSON.stringify(recorded);
  });
  return { wrongMove: follows.indexOf(false) + 1, facts: { throws } };
}
