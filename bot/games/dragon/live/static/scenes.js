// From one position to the next, one event at a time. The events say what stands where.
import { written } from "./telling.js";

const UPKEEP = ["reborn", "gave", "fused", "grew"];
const LUNGE = 0.7;

/** The arena after a dragon has gone from `start` to `end`, changed by `changes`. */
export function moved(arena, start, end, changes) {
  const { [start]: dragon, ...rest } = arena;
  return { ...rest, [end]: { ...dragon, ...changes } };
}

/** A motion is of the dragon on `square`, from or to a `share` of the way towards another. */
export const walking = (start, end) => ({ kind: "slides", square: end, towards: start, share: 1 });

function* attack(arena, { start, end, blow: [own, left] }) {
  const target = arena[end];
  const lunge = { kind: "lunges", square: start, towards: end, share: LUNGE };
  yield { arena, motion: lunge, ms: 260 };

  const change = left - target.level;
  const flashes = [{ kind: change > 0 ? "fed" : "struck", square: end, change: left && change }];
  if (left) {
    const after = { ...arena, [end]: { ...target, level: left } };
    yield { arena: after, motion: { ...lunge, kind: "slides" }, flashes, ms: 620 };
  } else {
    Object.assign(flashes[0], { fallen: target, change: own - arena[start].level });
    const motion = { ...walking(start, end), share: 1 - LUNGE };
    yield { arena: moved(arena, start, end, { level: own }), motion, flashes, ms: 620 };
  }
}

function appearing(arena, events) {
  const after = { ...arena };
  const flashes = events.map(({ kind, square, seat, dragon }) => {
    after[square] = { seat, ...written(dragon), resting: kind === "summoned" };
    const change = arena[square] ? after[square].level - arena[square].level : 0;
    return { kind, square, change, element: after[square].element };
  });
  return { arena: after, flashes, ms: 650 };
}

function* stepsOf(arena, event) {
  const { kind, start, end, square, element } = event;
  if (kind === "summoned") yield appearing(arena, [event]);
  if (kind === "attacked") yield* attack(arena, event);
  if (kind === "sealed") yield { arena, flashes: [{ kind, square, element }], ms: 900 };
  if (kind === "walked") {
    yield { arena: moved(arena, start, end), motion: walking(start, end), ms: 280 };
  }
}

export function* scenes(before, moves, after) {
  let { arena, last_march: march } = before;
  const towers = before.players.map((player) => player.towers);

  // The cards are shown as they end up, so that a tap on one is answered at once.
  function scene({ arena: next, ms, ...effect }, seat, number) {
    arena = next;
    const players = after.players.map((player, at) => ({ ...player, towers: towers[at] }));
    const position = { ...after, round: before.round, arena, players, last_march: march };
    return { position, effect, ms, turn: seat, moves: number };
  }

  for (const { number, events } of moves) {
    for (const event of events) {
      if (event.start) march = [event.start, event.end];
      if (event.kind === "sealed") towers[event.seat] = [...towers[event.seat], event.element];
      for (const step of stepsOf(arena, event)) yield scene(step, event.seat, number);
    }
    const upkeep = events.filter((event) => UPKEEP.includes(event.kind));
    if (upkeep.length) yield scene(appearing(arena, upkeep), upkeep[0].seat, number);
  }
  if (after.five_towers) {
    yield { position: after, effect: { risen: true }, ms: 3600, moves: moves.at(-1).number };
  }
}
