// The player's cards, and the other pile spread out while they refill from it.
import { classes, html, useRef } from "../../ui.js";
import { t } from "../../words.js";
import { Card, cardOf, nameOf } from "./pieces.js";
import { readMove } from "./telling.js";

export function Hand({ view, choosing }) {
  const playable = new Set(choosing.withVerb("discard").map((choice) => choice.card));
  const summonable = new Set(choosing.withVerb("summon").map((choice) => choice.card));
  const [played, better] = [view.marks?.played, view.marks?.better].map((move) => move && readMove(move).card);
  return html`
    <div class="hand" role="group" aria-label=${t("hand")}>
      ${view.position.hand.map(([card, count]) => html`
        <button key=${card}
          class=${classes("set", summonable.has(card) && "summonable", card === better ? "hinted" : card === played && "played")}
          style=${{ "--count": count }} aria-disabled=${!playable.has(card)}
          aria-pressed=${playable.has(card) && choosing.card === card}
          aria-label=${nameOf(cardOf(card)) + (count > 1 ? ` ×${count}` : "")}
          onClick=${() => playable.has(card) && choosing.tapCard(card)}>
          ${Array.from({ length: count }, () => html`<${Card} name=${card} />`)}
          ${count > 1 && html`<span class="set-size">×${count}</span>`}
        </button>`)}
    </div>`;
}

export function Refill({ view, choosing, sending }) {
  // It stays open while a card is on its way, since more are likely to be needed.
  const offered = useRef([]);
  if (!sending || view.effect) offered.current = choosing.withVerb("take");
  const takes = offered.current;
  const held = new Map(view.position.hand);
  const label = ({ card }) =>
    `${t("take")} ${nameOf(cardOf(card))}` +
    (held.has(card) ? `. ${t("in_hand", { count: held.get(card) })}` : "");
  return takes.length > 0 && html`
    <div class="refill" role="group" aria-label=${t("step_refill")}>
      ${takes.map((choice) => html`
        <button key=${choice.card} aria-label=${label(choice)} onClick=${() => choosing.make(choice)}
          class=${classes(choosing.hinted?.move === choice.move && "hinted")}>
          <${Card} name=${choice.card} />
          ${held.has(choice.card) && html`<span class="set-size">+${held.get(choice.card)}</span>`}
        </button>`)}
    </div>`;
}
