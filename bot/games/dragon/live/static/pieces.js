// Elements, dragons and cards. An element has a shape and a side an outline, besides their colours.
import { classes, html } from "../../ui.js";
import { t } from "../../words.js";
import { ART } from "./art.js";

// A tree, a flame, peaks, a holed coin and a drop, on a 24 grid, as in the chat's pictures.
const EMBLEMS = {
  wood: "M12 1a5.7 5.7 0 00-5.6 4.9A5.5 5.5 0 007.5 16.8H10V21l-2.5 2h9L14 21v-4.2h2.5a5.5 5.5 0 001.1-10.9A5.7 5.7 0 0012 1z",
  fire: "M11 1c1 5-7 8-7 14.5C4 20 7 23 11 23c-3-3-1-6 1-8.5 2 2.5 4 5.5 1 8.5 4.5 0 7.5-3.5 7.5-8 0-3-1.5-5.5-3-7.5-.3 1.5-1 2.5-2 3C15.5 6 14 3 11 1z",
  earth: "M.5 21L9.5 3l5 9.5L17 8.5 23.5 21z",
  metal: "M12 1.5a10.5 10.5 0 100 21 10.5 10.5 0 000-21zM8.3 8.3h7.4v7.4H8.3z",
  water: "M12 1C9.5 6 4.5 10.5 4.5 15.5a7.5 7.5 0 0015 0C19.5 10.5 14.5 6 12 1z",
};
const OCTAGON = "M31 4h38l26 26v38L69 94H31L5 68V30z";

export function cardOf(name) {
  const [, element, level] = name.match(/(\D+)(\d+)/);
  return { element, level: Number(level) };
}

export const nameOf = ({ element, level }) => `${t(element)} ${level}`;

export const Emblem = ({ element, ...place }) =>
  html`<svg class="emblem" viewBox="0 0 24 24" aria-hidden="true" ...${place}>
    <path d=${EMBLEMS[element]} fill-rule="evenodd" />
  </svg>`;

export const Art = ({ name }) =>
  html`<svg class="art" viewBox="0 0 512 512" aria-hidden="true"><path d=${ART[name]} /></svg>`;

/** South's are round and pale, North's eight-sided and dark. */
const Token = ({ south }) =>
  south
    ? html`<circle class="token" cx="50" cy="49" r="45" />`
    : html`<path class="token" d=${OCTAGON} />`;

export const Crest = ({ south }) =>
  html`<svg class=${classes("crest", south ? "south" : "north")} viewBox="0 0 100 100" aria-hidden="true">
    <${Token} south=${south} />
    <path class="beast" d=${ART.water} transform="translate(18 17) scale(.125)" />
  </svg>`;

export const Dragon = ({ element, level, south }) =>
  html`<svg class=${classes("dragon", element, south ? "south" : "north")} viewBox="0 0 100 100"
    aria-hidden="true">
    <g class="edge"><${Token} south=${south} /></g>
    <${Token} south=${south} />
    <path class="beast" d=${ART[element]} transform="translate(20 9) scale(.117)" />
    <rect class="plate" x=${level > 9 ? 10 : 18} y="63" width=${level > 9 ? 80 : 64} height="36" rx="13" />
    <path class="on-plate" d=${EMBLEMS[element]} fill-rule="evenodd"
      transform="translate(${level > 9 ? 16 : 25} 69)" />
    <text class="on-plate" x=${level > 9 ? 63 : 64} y="93">${level}</text>
  </svg>`;

export function Card({ name }) {
  const { element, level } = cardOf(name);
  return html`<span class="card ${element}" aria-hidden="true">
    <b>${level}<${Emblem} element=${element} /></b>
    <span><${Art} name=${element} /></span>
  </span>`;
}

/** A card or a dragon, small enough for a line of text. */
export const Chip = ({ element, level }) =>
  html`<span class="chip ${element}" role="img" aria-label=${nameOf({ element, level })}>
    <${Emblem} element=${element} />${level}
  </span>`;

/** A classic match has no seals, and shows the `tower` in a seal's place. */
export const Seal = ({ element, held, tower }) =>
  html`<span class=${classes("seal", element, held && "held", tower && "of-tower")}>
    ${tower ? html`<${Art} name="tower" />` : html`<${Emblem} element=${element} />`}
  </span>`;

const DRAWINGS = {
  gate: html`<path d="M10 20q40 9 80 0l-4 13q-36 5-72 0zM20 46h60v8H20zM29 34h9l-2 52H25zM62 34h9l4 52H64zM46 34h8v14h-8z" />`,
  small_circle: html`<circle cx="50" cy="50" r="20" class="ring" /><path d="M79 39l16 11-16 11z" />`,
  big_circle: html`<circle cx="50" cy="50" r="38" class="ring" /><circle cx="50" cy="50" r="19" />`,
};

/** What is painted on a special square. */
export const Landmark = ({ kind }) =>
  kind in ART
    ? html`<${Art} name=${kind} />`
    : html`<svg class="art" viewBox="0 0 100 100" aria-hidden="true">${DRAWINGS[kind]}</svg>`;
