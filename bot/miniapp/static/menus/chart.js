// Each side's chance of winning, turn by turn. The side at the bottom of the board is at the bottom.
import { html } from "../ui.js";
import { t } from "../words.js";

export const percent = (chance) => `${Math.round(100 * chance)}%`;

// The room that a mark needs, in pixels.
const MARK = 20;

/** Each mark's style: at its spot, but inside the chart and clear of the one before. */
function layOut(marks, spot) {
  let free = `${MARK / 2}px`;
  return new Map([...marks].sort((one, other) => one.step - other.step).map((mark, at) => {
    const [x, y] = spot(mark.step);
    const left = `max(${x}%, ${free})`;
    free = `${left} + ${MARK}px`;
    return [mark, {
      left: `min(${left}, 100% - ${(marks.length - at - 0.5) * MARK}px)`,
      top: `clamp(${MARK / 2}px, ${y}%, 100% - ${MARK / 2}px)`,
    }];
  }));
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
