// Follows the dragons of a duel, to find the first summon, walk or attack that the rules forbid.

export const ELEMENTS = ["wood", "fire", "earth", "metal", "water"];
const TOWERS = ["a5", "c5", "e5", "g5", "i5"];
// These three are indexed by side, South first.
const GATES = [/^[acegi]1$/, /^[acegi]9$/];
const REBIRTH = [["b3", "h3"], ["b7", "h7"]];
const CIRCLES = [["d2", "f2"], ["d8", "f8"]];

// Elements are places in the cycle: each feeds the next, and beats the one after.
const after = (element, steps) => (element + steps) % ELEMENTS.length;

function neighbours(square) {
  const [file, rank] = [square.charCodeAt(0), square.charCodeAt(1)];
  const steps = [[file - 1, rank], [file + 1, rank], [file, rank - 1], [file, rank + 1]];
  return steps.map((step) => String.fromCharCode(...step)).filter((to) => /[a-i][1-9]/.test(to));
}

function reaches(arena, start, end) {
  const steps = new Map([[start, 0]]);
  for (const [square, taken] of steps) {
    if (taken === arena.get(start).level || (taken && arena.has(square))) continue;
    for (const next of neighbours(square)) if (!steps.has(next)) steps.set(next, taken + 1);
  }
  return steps.get(end) > 0;
}

// Both levels after an attack, or null if it would have no effect.
function blow({ element, level }, target) {
  if (after(element, 1) === target.element) return [level, target.level + level];
  if (after(element, 2) === target.element) return [level, Math.max(0, target.level - level)];
  if (level <= target.level) return null;
  return [after(target.element, 2) === element ? level - target.level : level, 0];
}

// Each function of the result says whether its move was allowed.
export function emptyArena(rules, classic) {
  const arena = new Map();
  const resting = new Set();

  function upkeep(side) {
    const own = (square) => (arena.get(square)?.side === side ? arena.get(square) : null);
    for (const dragon of REBIRTH[side].map(own)) {
      if (!dragon || (classic && dragon.level === 1)) continue;
      [dragon.element, dragon.level] = [after(dragon.element, 1), Math.max(1, dragon.level - 1)];
    }
    const [giver, taker] = CIRCLES[side].map(own);
    if (giver?.level > 1 && after(giver.element, 1) === taker?.element) {
      giver.level--;
      taker.level++;
    }
    TOWERS.map(own).forEach((dragon, tower) => {
      const fed = dragon?.element === after(tower, 1);
      if (fed && (classic || dragon.level < rules.growth_cap)) dragon.level++;
    });
  }

  function summon(side, card, gate) {
    if (!GATES[side].test(gate) || arena.has(gate)) return false;
    const [element, level] = [ELEMENTS.indexOf(card.slice(0, -1)), Number(card.at(-1))];
    arena.set(gate, { side, element, level });
    resting.add(gate);
    return true;
  }

  function march(side, move) {
    const [, start, sign, end] = move.match(/^([a-i][1-9])([-x])([a-i][1-9])$/) ?? [];
    const [dragon, target] = [arena.get(start), arena.get(end)];
    if (dragon?.side !== side || resting.has(start) || !reaches(arena, start, end)) return false;
    if ((sign === "x") !== Boolean(target)) return false;
    if (target) {
      const sheltered = !classic && GATES[target.side].test(end);
      const levels = target.side !== side && !sheltered && blow(dragon, target);
      if (!levels) return false;
      [dragon.level, target.level] = levels;
      if (target.level) return true;
    }
    arena.delete(start);
    arena.set(end, dragon);
    return true;
  }

  function endTurn(side, move) {
    const allowed = move === "pass" || march(side, move);
    resting.clear();
    upkeep(1 - side);
    return allowed;
  }

  return { summon, endTurn };
}
