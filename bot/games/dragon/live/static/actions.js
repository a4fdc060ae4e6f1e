// The line under the arena: what to do now, and the buttons for moves that have no square.
import { IconButton } from "../../controls.js";
import { classes, html, useEffect, useState } from "../../ui.js";
import { t } from "../../words.js";
import { cardOf, Chip, nameOf } from "./pieces.js";
import { forecast, squareName, threatText } from "./telling.js";

const DOUBLE_TAP_MS = 400;

function prompt(view, setup, { choices, square, card, targets, aimed, hinted, threat }) {
  const { position } = view;
  if (hinted) return t("hinted", { move: forecast(hinted, position) });
  if (aimed) return forecast(aimed, position);
  if (threat) return threatText(threat, position);
  if (targets.size && position.step === "arena") {
    return t("step_square", { card: nameOf(position.arena[square]) });
  }
  if (square) return squareName(square, view, setup);
  if (targets.size) return t("step_summon", { card: nameOf(cardOf(card)) });
  if (choices.length) return t(`step_${position.step}`);
  return view.turn === view.seat ? "" : t("turn_of", view.seats[view.turn]);
}

function offered({ withVerb, card, aimed }) {
  if (aimed) return [aimed];
  const discards = withVerb("discard").filter((choice) => choice.card === card);
  return [...["call", "claim", "draw", "pass"].flatMap(withVerb), ...discards];
}

/** False while a double tap on the last decision's button could still land on this one's. */
function useSettled(decision) {
  const [settled, settle] = useState(decision);
  useEffect(() => {
    const timer = setTimeout(() => settle(decision), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, [decision]);
  return settled === decision;
}

export function Actions({ view, setup, choosing, decision, aided, undo }) {
  const settled = useSettled(decision);
  const buttons = offered(choosing);
  // With several cards to choose from, the buttons need the whole line.
  const crowded = buttons.length > 2;
  const button = (choice) => {
    const card = choice.verb === "claim" ? view.position.claimable : choice.card;
    // Giving up a move or a triple should not look like the thing to do.
    const lesser = choice.verb === "pass" || (choice.verb === "discard" && choosing.targets.size > 0);
    return html`
      <button key=${choice.move} disabled=${lesser && !settled} onClick=${() => choosing.make(choice)}
        class=${classes("button", !lesser && "primary", choosing.hinted?.move === choice.move && "hinted")}>
        ${t(choice.verb)} ${card && html`<${Chip} ...${cardOf(card)} />`}
      </button>`;
  };
  return html`
    ${aided && html`
      <${IconButton} icon="undo" label=${t("undo")} onClick=${undo} disabled=${!(undo && choosing.choices.length)} />
      <${IconButton} icon="hint" label=${t("hint")} onClick=${choosing.hint} disabled=${!choosing.choices.length} />`}
    <p class=${classes(crowded ? "unseen" : "prompt", !choosing.choices.length && "quiet")} role="status">
      ${prompt(view, setup, choosing)}
    </p>
    <div class=${classes("moves", crowded && "crowded")}>${buttons.map(button)}</div>`;
}
