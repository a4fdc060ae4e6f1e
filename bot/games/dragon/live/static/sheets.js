// The guide, the move list and the piles.
import { Icon } from "../../controls.js";
import { classes, html } from "../../ui.js";
import { t } from "../../words.js";
import { Art, Card, cardOf, Crest, Emblem, Landmark, nameOf } from "./pieces.js";
import { EXPLAINED, goalOf } from "./tips.js";

const SQUARES = ["tower", "gate", "rebirth", "small_circle", "big_circle"];
// On the wheel's grid of 100, from its centre.
const WHEEL_RADIUS = 36;
const ARROW_GAP = 12.5;

function Wheel({ elements }) {
  const spot = (name) => {
    const angle = 2 * Math.PI * elements.findIndex((each) => each.name === name) / elements.length;
    return [50 + WHEEL_RADIUS * Math.sin(angle), 52 - WHEEL_RADIUS * Math.cos(angle)];
  };
  const arrow = (element, kind) => {
    const [[x1, y1], [x2, y2]] = [spot(element.name), spot(element[kind])];
    const tip = Math.hypot(x2 - x1, y2 - y1) - ARROW_GAP;
    const angle = Math.atan2(y2 - y1, x2 - x1) * 180 / Math.PI;
    return html`<g class=${kind} transform="translate(${x1} ${y1}) rotate(${angle})">
      <line x1=${ARROW_GAP} x2=${tip - 3} /><path d="M${tip} 0l-4.4-2.2v4.4z" />
    </g>`;
  };
  const sentences = elements.flatMap((element) =>
    ["feeds", "beats"].map((kind) => `${t(element.name)} → ${t(element[kind])}: ${t(kind)}`)
  );
  return html`
    <div class="wheel" role="img" aria-label=${sentences.join(". ")}>
      <svg viewBox="0 0 100 100">${elements.map((each) => [arrow(each, "feeds"), arrow(each, "beats")])}</svg>
      ${elements.map(({ name }) => html`
        <span class=${name} style=${{ left: `${spot(name)[0]}%`, top: `${spot(name)[1]}%` }}>
          <${Art} name=${name} /><b><${Emblem} element=${name} />${t(name)}</b>
        </span>`)}
    </div>`;
}

export const Guide = ({ view: { position }, setup }) =>
  html`<p>${goalOf(position)} ${t("about_ties")}</p>
    <${Wheel} elements=${setup.elements} />
    <ul class="legend">
      ${["feeds", "beats"].map((kind) => html`<li>
        <svg class=${kind} viewBox="0 -8 16 16" aria-hidden="true"><line x2="12" /><path d="M16 0l-4.4-2.2v4.4z" /></svg>
        <p><b>${t(kind)}</b>${t(`about_${kind}`)}</p>
      </li>`)}
      ${SQUARES.map((kind) => html`<li>
        <span class=${classes("square", kind, kind === "tower" && "fire")}><${Landmark} kind=${kind} /></span>
        <p><b>${t(kind === "tower" ? "any_tower" : kind)}</b>${t(`about_${kind}`)}</p>
      </li>`)}
      ${EXPLAINED.filter((verb) => position.has_seals || verb !== "call").map((verb) => html`<li>
        <i class="card-back" /><p><b>${t(verb)}</b>${t(`about_${verb}`)}</p>
      </li>`)}
    </ul>`;

/** Events by turn. Upkeep comes with the other player's last move, but belongs to the next turn. */
export function turnsIn(log) {
  const turns = [];
  for (const { events, by, seat } of log) {
    for (const event of events) {
      if (turns.at(-1)?.seat !== event.seat) turns.push({ seat: event.seat, events: [] });
      turns.at(-1).events.push(event);
      turns.at(-1).late ||= by === "clock" && seat === event.seat;
    }
  }
  return turns;
}

export function Moves({ view, log }) {
  const turns = turnsIn(log);
  if (!turns.length) return html`<p class="quiet">${t("no_moves")}</p>`;
  return html`<ol class="turns" reversed>${turns.map(({ seat, events, late }, at) => html`
    <li>
      <b>${Math.floor(at / 2) + 1}</b>
      <${Crest} south=${seat === view.position.south} />
      <div>
        ${late && html`<p class="loss"><${Icon} name="clock" />${t("by_clock")}</p>`}
        ${events.map((event) => html`<p class=${event.kind}>${event.sentences.join(" ")}</p>`)}
      </div>
    </li>`).reverse()}
  </ol>`;
}

export const Piles = ({ view }) =>
  view.position.players.map((player, seat) => html`
    <h3>${t("pile_of", view.seats[seat])}</h3>
    <ul class="spread">
      ${player.pile.map((card) => html`
        <li><${Card} name=${card} /><span class="unseen">${nameOf(cardOf(card))}</span></li>`)}
      ${!player.pile.length && html`<li class="quiet">${t("empty_pile")}</li>`}
    </ul>`);
