// What the player has picked so far, on the way to one of the server's legal moves.
import { haptics } from "../../bridge.js";
import { useEffect, useState } from "../../ui.js";
import { readMove } from "./telling.js";
import { useThreat } from "./threat.js";

export function useChoosing({ view, legal, decision, play, askHint }) {
  const [stored, store] = useState({});
  // Picks last only as long as the decision that they were made for.
  const picked = stored.decision === decision ? stored : {};
  const pick = (picks) => store({ ...picks, decision });

  const choices = legal.map(readMove);
  const withVerb = (verb) => choices.filter((choice) => choice.verb === verb);
  const { square, hinted, dropped } = picked;
  // A triple is offered at once, since summoning is what the cards are for.
  const card = picked.card ?? withVerb("summon")[0]?.card;
  const reachable = choices.filter(({ start, end, card: spent }) =>
    end && (start ? start === square : spent === card)
  );
  const targets = new Map(reachable.map((choice) => [choice.end, choice]));
  const aimed = targets.get(picked.aim);
  const threat = useThreat(square, view);

  function make(choice, how = {}) {
    haptics.impact("light");
    pick(how);
    play(choice.move);
  }

  function tapSquare(tapped) {
    const target = targets.get(tapped);
    // An attack takes two taps, so that its outcome is read before it is made.
    if (target && (target.verb !== "attack" || target === aimed)) return make(target);
    haptics.select();
    if (target) pick({ square, aim: tapped });
    else pick({ card: picked.card, square: tapped === square ? null : tapped });
  }

  function tapCard(tapped) {
    // While a triple waits, a tap only picks, so that none is given up by a slip.
    if (!withVerb("summon").length) return make(withVerb("discard").find((choice) => choice.card === tapped));
    haptics.select();
    pick({ card: tapped });
  }

  async function hint() {
    const answer = await askHint();
    if (!answer) return;
    const choice = { ...readMove(answer.move), reason: answer.reason };
    pick({ square: choice.start, card: choice.card, aim: choice.end, hinted: choice });
  }

  return {
    choices,
    withVerb,
    square,
    card,
    targets,
    aimed,
    threat,
    hinted,
    dropped,
    make,
    tapSquare,
    tapCard,
    hint,
    movable: new Set(choices.map((choice) => choice.start)),
    dragOver: (from, over) => pick({ square: from, aim: over }),
    drop(from, onto) {
      const choice = choices.find(({ start, end }) => start === from && end === onto);
      if (choice) make(choice, { dropped: true });
      else pick({ square: from });
    },
    cancel: () => pick({}),
  };
}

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

/** Each step of a turn has its own controls, so the keyboard's focus goes with the step. */
export function useFocusOnStep({ view, legal, decision }) {
  const open = legal.length > 0;
  useEffect(() => {
    if (open && byKeyboard) document.querySelector(FIRST_CONTROL[view.position.step])?.focus();
  }, [open, decision]);
}
