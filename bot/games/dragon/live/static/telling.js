// Squares and moves in words.
import { t } from "../../words.js";
import { cardOf, nameOf } from "./pieces.js";

/** Splits a move as records spell it. A walk or an attack has a `start` and an `end`. */
export function readMove(move) {
  const [, start, sign, end] = move.match(/^(\w\d)([-x])(\w\d)$/) ?? [];
  if (start) return { move, verb: sign === "x" ? "attack" : "walk", start, end };
  const [verb, card, gate] = move.split(" ");
  return { move, verb, card, end: gate };
}

export const written = ([element, level]) => ({ element, level });

export function squareName(square, view, setup) {
  const { kind, element } = setup.squares[square] ?? {};
  const dragon = view.position.arena[square];
  return [
    square,
    dragon && `${nameOf(dragon)} (${view.seats[dragon.seat].name})`,
    dragon?.resting && t("resting"),
    kind && t(kind, { element: element && t(element) }),
  ].filter(Boolean).join(", ");
}

function blowText({ move, start, end }, { arena, blows }) {
  const [own, level] = blows[move];
  const facts = { target: nameOf(arena[end]), own, level };
  if (level > arena[end].level) return t("will_feed", facts);
  if (level) return t("will_shrink", facts);
  return own < arena[start].level ? t("will_cost", facts) : t("will_destroy", facts);
}

/** What a legal move would do, as the server has worked it out. */
export function forecast(choice, position) {
  const { move, verb, card, start, end } = choice;
  const subject = card ? cardOf(card) : position.arena[start];
  const plain = [t(verb), subject && nameOf(subject), end && `→ ${end}`].filter(Boolean).join(" ");
  const deed = verb === "attack" ? blowText(choice, position) : plain;
  return position.captures.includes(move) ? `${deed} · ${t("will_capture")}` : deed;
}
