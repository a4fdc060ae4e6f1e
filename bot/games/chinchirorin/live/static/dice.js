// Dice: flat ones for lists, and solid ones that tumble into the bowl and ring.
import { strike } from "../../sound.js";
import { classes, html, useLayoutEffect, useRef, wantsStillness } from "../../ui.js";
import { t } from "../../words.js";

export const SPILL = "spill";
export const TUMBLE_MS = 1050;

// Places on a 3×3 grid, by face.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const PORCELAIN = [[2093, 0.11, 0.7], [3190, 0.05, 0.4], [5480, 0.035, 0.22], [8100, 0.02, 0.06]];
// When a die touches the bowl, as shares of its tumble.
const BOUNCES = [0.16, 0.42, 0.62, 0.76, 0.85];
const FRAMES = 50;

const Pips = ({ face }) =>
  html`<svg class=${classes("pips", face === 1 && "ace")} viewBox="0 0 24 24" aria-hidden="true">
    ${!face && html`<text x="12" y="17.5">?</text>`}
    ${PIPS[face].map((place) => html`<circle cx=${6.4 + 5.6 * (place % 3)}
      cy=${6.4 + 5.6 * Math.floor(place / 3)} r=${face === 1 ? 4.4 : 2.25} />`)}
  </svg>`;

const throwName = (thrown) => (thrown === SPILL ? t("spill") : [...thrown].join("-"));

export const SmallDice = ({ thrown }) =>
  thrown === SPILL
    ? html`<span class="small-dice small">${t("spill")}</span>`
    : html`<span class="small-dice" role="img" aria-label=${throwName(thrown)}>
      ${[...thrown].map((face) => html`<${Pips} face=${Number(face)} />`)}
    </span>`;

/** From 0 to 1, and the same on every screen, so that a reload leaves the dice where they lay. */
const scatter = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

/** In hundredths of the bowl's width, from the middle of its floor. */
function restingPlace(seed, die, escapes) {
  const angle = 2 * Math.PI * (die / 3 + scatter(seed));
  const turn = 70 * scatter(seed + die + 0.5) - 35;
  if (escapes) return { x: 41, y: 36, turn, angle };
  return { x: 18 * Math.cos(angle), y: 13 * Math.sin(angle), turn, angle };
}

function heightAt(time) {
  const next = BOUNCES.findIndex((bounce) => time < bounce);
  if (next < 0) return 0;
  if (next === 0) return 42 * (1 - (time / BOUNCES[0]) ** 2);
  const share = (time - BOUNCES[next - 1]) / (BOUNCES[next] - BOUNCES[next - 1]);
  return 4 * share * (1 - share) * 12 * 0.45 ** (next - 1);
}

/** The die spirals in towards where it will rest, spinning less and less. */
function poseAt(time, rest, die) {
  const left = (1 - time) ** 2;
  const angle = rest.angle - 6.5 * left;
  const swirl = Math.min(1, 2.6 * left);
  const x = rest.x * (1 - swirl) + 25 * Math.cos(angle) * swirl;
  const y = rest.y * (1 - swirl) + 15 * Math.sin(angle) * swirl;
  const height = heightAt(time);
  return {
    place: { transform: `translate(${x}em, ${y}em)`, opacity: Math.min(1, time * 12) },
    cube: {
      transform: `translateY(${-height}em) rotateX(22deg) rotateZ(${rest.turn + 300 * left}deg) ` +
        `rotateX(${(900 + 130 * die) * left}deg) rotateY(${(560 - 170 * die) * left}deg)`,
    },
  };
}

function Die({ face, die, seed, tumbling }) {
  const place = useRef();
  const cube = useRef();
  const rest = restingPlace(seed, die, !face && die === 2);
  useLayoutEffect(() => {
    if (!tumbling) return;
    const timing = { duration: TUMBLE_MS - 60 * (2 - die) - 40, delay: 20 * die, fill: "backwards" };
    for (const [bounce, share] of BOUNCES.entries()) {
      const ms = timing.delay + share * timing.duration + 30 * scatter(seed + die + bounce);
      strike(PORCELAIN, { after: ms / 1000, volume: 0.72 ** bounce, pitch: 1 + 0.02 * die });
    }
    if (wantsStillness()) return;
    const poses = Array.from({ length: FRAMES + 1 }, (_, at) => poseAt(at / FRAMES, rest, die));
    const motions = [
      place.current.animate(poses.map((pose) => pose.place), timing),
      cube.current.animate(poses.map((pose) => pose.cube), timing),
    ];
    return () => {
      for (const motion of motions) motion.cancel();
    };
  }, [seed, tumbling]);

  // A spilled throw has no values, so its dice show none.
  const [one, other] = [1, 2, 3].filter((side) => side !== face && side !== 7 - face);
  const faces = face ? [face, 7 - face, one, 7 - one, other, 7 - other] : [0, 0, 0, 0, 0, 0];
  const still = poseAt(1, rest, die);
  return html`
    <div ref=${place} class="die" style=${{ ...still.place, zIndex: Math.round(rest.y) + 20 }}>
      <div ref=${cube} class="cube" style=${still.cube}>
        ${faces.map((each) => html`<div><${Pips} face=${each} /></div>`)}
      </div>
    </div>`;
}

export const Dice = ({ thrown, seed, tumbling }) =>
  [0, 1, 2].map((die) => html`
    <${Die} face=${thrown === SPILL ? 0 : Number(thrown[die])} die=${die} seed=${seed}
      tumbling=${tumbling} />`);
