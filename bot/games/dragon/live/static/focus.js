// Each step of a turn has its own controls, so the keyboard's focus goes with the step.
import { useEffect } from "../../ui.js";

const FIRST_CONTROL = {
  refill: ".refill button",
  draw: ".moves button:last-child",
  discard: ".set",
  arena: '.square[tabindex="0"]',
};

let byKeyboard = false;
addEventListener("keydown", () => {
  byKeyboard = true;
});
addEventListener("pointerdown", () => {
  byKeyboard = false;
});

export function useFocusOnStep({ view, legal, decision }) {
  const open = legal.length > 0;
  useEffect(() => {
    if (open && byKeyboard) document.querySelector(FIRST_CONTROL[view.position.step])?.focus();
  }, [open, decision]);
}
