// A player's name, seals and clock, and their discard pile.
import { Clock, Thinking } from "../../controls.js";
import { classes, html } from "../../ui.js";
import { t } from "../../words.js";
import { cardOf, Crest, Emblem, nameOf, Seal } from "./pieces.js";

export function Player({ view, setup, seat }) {
  const { position } = view;
  const player = position.players[seat];
  const onTurn = view.turn === seat;
  const deciding = onTurn && view.status === "live" && !view.effect;
  const list = player.towers.map((element) => t(element)).join(", ") || "0";
  const towers = position.has_seals ? t("seals", { list }) : t("towers", { list });
  // Once the cards are over the hands no longer matter, and the levels break a tie.
  const count = position.cards_over ? t("levels", player) : t("hand_size", player);
  return html`
    <div class="duelist" aria-current=${onTurn}>
      <${Crest} south=${seat === position.south} />
      <bdi class="name">${view.seats[seat].name}</bdi>
      ${deciding && (view.clock ? html`<${Clock} clock=${view.clock} />` : seat !== view.seat && html`<${Thinking} />`)}
      <span class="count" role="img" title=${count} aria-label=${count}>
        ${position.cards_over ? `Σ ${player.levels}` : html`<i class="card-back" />${player.hand_size}`}
      </span>
      <span class="seals" role="img" title=${towers} aria-label=${towers}>
        ${setup.elements.map(({ name }) =>
          html`<${Seal} element=${name} held=${player.towers.includes(name)} tower=${!position.has_seals} />`)}
      </span>
    </div>`;
}

/** The whole pile on one line: each element once, then its levels. The newest card is marked. */
export function Pile({ view, setup, seat, onOpen }) {
  const { pile } = view.position.players[seat];
  const cards = pile.map((name, at) => ({ ...cardOf(name), newest: at === pile.length - 1 }));
  const label = `${t("pile_of", view.seats[seat])}: ${cards.map(nameOf).join(", ") || 0}`;
  const run = ({ name }) => {
    const own = cards.filter((card) => card.element === name).sort((a, b) => a.level - b.level);
    return own.length > 0 && html`
      <span class="chip ${name}" key=${name}>
        <${Emblem} element=${name} />
        ${own.map((card) => html`<span
          class=${classes(card.newest && "newest")}>${card.level}</span>`)}
      </span>`;
  };
  return html`
    <button class=${classes("pile", pile.length > 14 && "long")} aria-label=${label} onClick=${onOpen}>
      ${pile.length ? setup.elements.map(run) : html`<span class="quiet">${t("empty_pile")}</span>`}
    </button>`;
}
