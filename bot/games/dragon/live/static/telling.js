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

function blowText([own, level], attacker, target) {
  const facts = { target: nameOf(target), own, level };
  if (level > target.level) return t("will_feed", facts);
  if (level) return t("will_shrink", facts);
  return own < attacker.level ? t("will_cost", facts) : t("will_destroy", facts);
}

/** What the tapped enemy would do to the dragon on `square`. */
export function threatTo(square, { dragon, reach, blows }, { arena }) {
  const deed = blows[square] ? blowText(blows[square], dragon, arena[square]) : t("no_effect");
  return reach.includes(square) ? deed : `${deed} · ${t("out_of_reach")}`;
}

export function threatText(threat, position) {
  const { error, dragon, reach, blows } = threat;
  if (error) return error;
  const struck = reach.filter((square) => blows[square]).sort((one, other) => blows[one][1] - blows[other][1]);
  const deeds = struck.map((square) => threatTo(square, threat, position)).join(" · ");
  return t("threat", { dragon: nameOf(dragon), deeds: deeds || t("no_threat") });
}

/** What a legal move would do, as the server has worked it out. */
export function forecast(choice, position) {
  const { move, verb, card, start, end } = choice;
  const subject = card ? cardOf(card) : position.arena[start];
  const plain = [t(verb), subject && nameOf(subject), end && `→ ${end}`].filter(Boolean).join(" ");
  const deed = verb === "attack" ? blowText(position.blows[move], subject, position.arena[end]) : plain;
  if (!position.captures.includes(move)) return deed;
  return `${deed} · ${position.has_seals ? t("will_seal") : t("will_capture")}`;
}
