// The 9×9 arena: its squares, the dragons on them, and where the picked one can go.
import { classes, html } from "../../ui.js";
import { signed, t } from "../../words.js";
import { Flash, Rising } from "./effects.js";
import { gridFor, LINES, useArrowKeys, useDragging } from "./grid.js";
import { Art, Dragon, Emblem, Landmark } from "./pieces.js";
import { moved, walking } from "./scenes.js";
import { forecast, readMove, squareName, threatTo } from "./telling.js";

/** By how much a dragon's level would change, or crossed swords if it would be destroyed. */
function Blow({ left, level, kind }) {
  return html`<span class=${classes("target attack", left > level && "feeding", left === level && "harmless", kind)}>
    <b>${left ? signed(left - level) : html`<${Art} name="attack" />`}</b>
  </span>`;
}

function Target({ choice, position }) {
  if (choice.verb === "attack") {
    return html`<${Blow} left=${position.blows[choice.move][1]} level=${position.arena[choice.end].level} />`;
  }
  return html`<span class=${classes("target", choice.verb, position.captures.includes(choice.move) && "captures")} />`;
}

function Square({ square, x, y, view, setup, choosing, focused }) {
  const { position } = view;
  const { kind, element } = setup.squares[square] ?? {};
  const target = choosing.targets.get(square);
  const occupied = position.arena[square];
  const { threat } = choosing;
  const reached = threat?.reach?.includes(square);
  const blow = threat?.blows?.[square];
  const label = [
    squareName(square, view, setup),
    target && forecast(target, position),
    blow === undefined ? reached && t("in_reach") : threatTo(square, threat, position),
  ];
  return html`
    <button role="gridcell" data-square=${square} tabindex=${focused ? 0 : -1}
      aria-label=${label.filter(Boolean).join(": ")} aria-selected=${choosing.square === square}
      onClick=${() => choosing.tapSquare(square)}
      class=${classes("square", (x + y) % 2 && "odd", kind, element, occupied && "occupied",
        position.last_march?.includes(square) && "trodden", reached && "reached",
        target && target === choosing.aimed && "aimed",
        view.marks?.better?.endsWith(` ${square}`) && "hinted")}>
      ${kind && html`<${Landmark} kind=${kind} />`}
      ${element && html`<span class="corner"><${Emblem} element=${element} /></span>`}
      ${occupied && kind && !element && kind !== "gate" &&
        html`<span class="corner"><${Landmark} kind=${kind} /></span>`}
      ${x === 0 && html`<i class="rank">${square[1]}</i>`}
      ${y === LINES.at(-1) && html`<i class="file">${square[0]}</i>`}
      ${target && html`<${Target} choice=${target} position=${position} />`}
      ${blow !== undefined && html`<${Blow} left=${blow ? blow[1] : occupied.level} level=${occupied.level}
        kind=${!reached && "distant"} />`}
    </button>`;
}

function Arrow({ from: [x1, y1], to: [x2, y2], kind }) {
  // A mark's arrow has no marked square to point at, so it runs on to the middle.
  const length = Math.hypot(x2 - x1, y2 - y1) - (kind ? 0 : 0.5);
  const angle = Math.atan2(y2 - y1, x2 - x1) * 180 / Math.PI;
  return html`<svg class=${classes("arrow", kind)} viewBox="-.5 -.5 9 9" aria-hidden="true">
    <path transform="translate(${x1} ${y1}) rotate(${angle})"
      d="M.35-.07H${length - 0.3}v-.15l.35 .22-.35 .22v-.15H.35z" />
  </svg>`;
}

/** A walk is shown as it is sent, and taken back if the server refuses it. */
function standing({ position: { arena }, effect }, sending) {
  const { verb, start, end } = readMove(sending ?? "");
  if (effect || verb !== "walk") return { arena, motion: effect?.motion };
  return { arena: moved(arena, start, end), motion: walking(start, end) };
}

export function Arena({ view, setup, sending, choosing, flipped, children }) {
  const grid = gridFor(flipped);
  const [focused, keys] = useArrowKeys(grid, choosing);
  const [lifted, pointer] = useDragging(grid, choosing);
  const { arena, motion } = standing(view, sending);
  const { effect, position: { south } } = view;
  const { aimed } = choosing;

  function place(square) {
    const [x, y] = grid.place(square);
    if (motion?.square !== square) return { "--x": x, "--y": y };
    const [toX, toY] = grid.place(motion.towards);
    return { "--x": x, "--y": y, "--dx": (toX - x) * motion.share, "--dy": (toY - y) * motion.share };
  }

  const piece = ([square, dragon]) => {
    // A dragon that was dropped on its square is there already.
    const arrived = choosing.dropped && motion?.share === 1 && dragon.seat === view.seat;
    return html`<div key=${square + dragon.seat} style=${place(square)}
      class=${classes("piece", dragon.resting && "resting", square === lifted && "lifted",
        choosing.movable.has(square) && "ready", square === choosing.square && "picked",
        motion?.square === square && !arrived && motion.kind,
        effect?.flashes?.find((flash) => flash.square === square)?.kind)}>
      <${Dragon} ...${dragon} south=${dragon.seat === south} />
    </div>`;
  };

  return html`
    <div class="arena-room"><div class="arena" ...${pointer}>
      <div class="squares" role="grid" aria-label=${t("arena")} ...${keys}>
        ${LINES.map((y) => html`<div role="row">${LINES.map((x) => html`
          <${Square} square=${grid.squareAt(x, y)} x=${x} y=${y} view=${view} setup=${setup}
            choosing=${choosing} focused=${focused === grid.squareAt(x, y)} />`)}
        </div>`)}
      </div>
      <div class="pieces" aria-hidden="true">
        ${Object.entries(arena).sort().map(piece)}
        ${effect?.flashes?.map((flash) => html`<${Flash} key=${view.moves + flash.kind + flash.square}
          flash=${flash} place=${place(flash.square)} south=${south} />`)}
      </div>
      ${aimed?.start && html`<${Arrow} from=${grid.place(aimed.start)} to=${grid.place(aimed.end)} />`}
      ${Object.entries(view.marks ?? {}).map(([kind, move]) => {
        const { start, end } = readMove(move);
        return start && html`<${Arrow} kind=${kind} from=${grid.place(start)} to=${grid.place(end)} />`;
      })}
      ${effect?.risen && html`<${Rising} elements=${setup.elements} tower=${!view.position.has_seals} />`}
      ${children}
    </div></div>`;
}
