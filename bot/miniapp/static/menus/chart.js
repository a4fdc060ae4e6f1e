// Each side's chance of winning, turn by turn. The side at the bottom of the board is at the bottom.
import { html } from "../ui.js";
import { t } from "../words.js";

export const percent = (chance) => `${Math.round(100 * chance)}%`;

// The room that a mark needs on a phone, in percent of the chart.
const WIDE = 6;
const HIGH = 30;

/** Each mark's style: at its spot, but inside the chart and beside any that it would cover. */
function layOut(marks, spot) {
  const row = [...marks].sort((one, other) => one.step - other.step).map((mark) => {
    const [x, y] = spot(mark.step);
    return { mark, x, y: Math.max(HIGH / 2, Math.min(100 - HIGH / 2, y)) };
  });
  const levelWith = (one, others) => others.filter(({ y }) => Math.abs(y - one.y) < HIGH);
  for (const [at, one] of row.entries()) {
    one.x = Math.max(one.x, WIDE / 2, ...levelWith(one, row.slice(0, at)).map(({ x }) => x + WIDE));
  }
  // Back from the right edge, which that may have pushed them over.
  for (const [at, one] of [...row.entries()].reverse()) {
    one.x = Math.min(one.x, 100 - WIDE / 2, ...levelWith(one, row.slice(at + 1)).map(({ x }) => x - WIDE));
  }
  return new Map(row.map(({ mark, x, y }) => [mark, { left: `${x}%`, top: `${y}%` }]));
}

export function Chart({ chances, moments, luck, seats, near, at, current, onStep, onMoment }) {
  const own = chances.map((chance) => (near ? 1 - chance : chance));
  const last = own.length - 1;
  const spot = (step) => [(100 * step) / last, 100 * (1 - own[step])];
  const placed = layOut([...luck, ...moments], spot);
  const line = own.map((_, step) => spot(step)).join(" ");
  const side = (seat, chance) =>
    html`<p><bdi class="name">${seats[seat].name}</bdi>${!current && html`<b>${percent(chance)}</b>`}</p>`;
  return html`
    <div class="plot">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points="0,100 ${line} 100,100" />
        <path class="even" d="M0 50H100" />
        <polyline points=${line} />
        <path class="now" d="M${spot(current?.step ?? at)[0]} 0V100" />
      </svg>
      <div class="sides">${side(1 - near, 1 - own[at])}${side(near, own[at])}</div>
      <input type="range" min="0" max=${last} value=${at} aria-label=${t("chances")}
        aria-valuetext="${seats[near].name} ${percent(own[at])}" onInput=${(event) => onStep(Number(event.target.value))} />
      ${luck.map((lucky) => html`
        <button class="luck" style=${placed.get(lucky)} aria-label=${lucky.text} onClick=${() => onStep(lucky.step)} />`)}
      ${moments.map((moment, place) => html`
        <button class="mark" style=${placed.get(moment)} aria-current=${moment === current}
          aria-label=${t("turning_point", { number: place + 1 })} onClick=${() => onMoment(moment)}>
          ${place + 1}
        </button>`)}
    </div>`;
}
