// Where squares are on the screen, and reaching them by dragging and by the arrow keys.
import { useEffect, useRef, useState } from "../../ui.js";

const FILES = "abcdefghi";
const SIZE = 9;
// A finger that moves less than this has tapped.
const DRAG_PIXELS = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const LINES = [...Array(SIZE).keys()];

/** Columns and rows count from the top left. North sees the ranks reversed, and the towers in the same order. */
export function gridFor(flipped) {
  const turned = (line) => (flipped ? SIZE - 1 - line : line);
  return {
    place: (square) => [FILES.indexOf(square[0]), turned(SIZE - Number(square[1]))],
    squareAt: (x, y) => (x in LINES && y in LINES ? FILES[x] + (SIZE - turned(y)) : null),
  };
}

/** The arena is one stop for Tab. Gives that square, and the arena's handlers. */
export function useArrowKeys(grid, choosing) {
  const [focused, setFocused] = useState(grid.squareAt(4, SIZE - 1));
  const keys = {
    onFocusIn: (event) => setFocused(event.target.dataset.square),
    onKeyDown(event) {
      if (event.key === "Escape") choosing.cancel();
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [x, y] = grid.place(focused).map((line, axis) => line + ARROWS[event.key][axis]);
      event.currentTarget.querySelector(`[data-square="${grid.squareAt(x, y)}"]`)?.focus();
    },
  };
  return [focused, keys];
}

/** Gives the square whose dragon is in the air, and the arena's handlers. */
export function useDragging(grid, choosing) {
  const [lifted, setLifted] = useState(null);
  const press = useRef(null);

  function end() {
    press.current = null;
    setLifted(null);
  }

  function callOff() {
    if (press.current?.moving) choosing.cancel();
    end();
  }

  const latest = useRef();
  latest.current = callOff;

  // On the window, since a drag does not give its square the focus in every browser.
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", ({ key }) => key === "Escape" && latest.current(), { signal });
    for (const name of ["blur", "contextmenu"]) addEventListener(name, () => latest.current(), { signal });
    return () => listening.abort();
  }, []);

  const pointer = {
    onPointerDown({ target, button, isPrimary, clientX, clientY }) {
      if (!isPrimary) return;
      const from = target.closest("[data-square]")?.dataset.square;
      press.current = from && !button && choosing.movable.has(from) && { from, clientX, clientY };
    },
    onPointerMove({ currentTarget: arena, pointerId, isPrimary, buttons, clientX, clientY }) {
      const held = press.current;
      if (!held || !isPrimary || !buttons) return;
      const travelled = Math.hypot(clientX - held.clientX, clientY - held.clientY);
      if (!held.moving && travelled < DRAG_PIXELS) return;
      const box = arena.getBoundingClientRect();
      const x = SIZE * (clientX - box.left) / box.width;
      const y = SIZE * (clientY - box.top) / box.height;
      // Set directly, so that following a finger redraws nothing else.
      arena.style.setProperty("--finger-x", x);
      arena.style.setProperty("--finger-y", y);
      const over = grid.squareAt(Math.floor(x), Math.floor(y));
      if (over !== held.over) choosing.dragOver(held.from, over);
      if (!held.moving) arena.setPointerCapture(pointerId);
      press.current = { ...held, moving: true, over };
      setLifted(held.from);
    },
    onPointerUp({ isPrimary }) {
      if (!isPrimary) return;
      if (press.current?.moving) choosing.drop(press.current.from, press.current.over);
      end();
    },
    onPointerCancel: callOff,
  };
  return [lifted, pointer];
}
