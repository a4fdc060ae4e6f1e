// The porcelain bowl, with a band of waves round its outside.
import { html } from "../../ui.js";

const WAVES = 19;
const OUTSIDE = "M12 134C16 232 100 312 200 312S384 232 388 134z";

function wave(at, count, drop) {
  const angle = Math.PI * (0.06 + 0.88 * (at + (WAVES - count) / 2) / (WAVES - 1));
  const x = 200 + (186 - drop * 0.5) * Math.cos(angle);
  const y = 134 + (122 + drop) * Math.sin(angle);
  return html`<g transform="translate(${x} ${y}) scale(${0.45 + 0.55 * Math.sin(angle)})">
    ${[15, 10.5, 6].map((radius) => html`<circle r=${radius} />`)}
  </g>`;
}

const waves = (count, drop) => Array.from({ length: count }, (_, at) => wave(at, count, drop));
const stops = (...colours) =>
  colours.map(([offset, colour]) => html`<stop offset=${offset} stop-color=${colour} />`);

export const BOWL = html`
  <svg viewBox="0 0 400 336" aria-hidden="true">
    <defs>
      <radialGradient id="bowl-glaze" cx=".5" cy=".6" r=".62">
        ${stops([0, "#cfe9dd"], [0.5, "#a9d3c4"], [0.8, "#76aaa2"], [1, "#4b7f80"])}
      </radialGradient>
      <linearGradient id="bowl-round">
        ${stops([0, "#050a20b0"], [0.3, "#ffffff14"], [0.55, "#050a2000"], [1, "#050a20d0"])}
      </linearGradient>
      <linearGradient id="bowl-gold">
        ${stops([0, "#b98a35"], [0.3, "#ffe9a8"], [0.6, "#f4c860"], [1, "#a87a2c"])}
      </linearGradient>
      <radialGradient id="bowl-shadow">${stops([0.4, "#000a"], [1, "#0000"])}</radialGradient>
      <clipPath id="bowl-outside"><path d=${OUTSIDE} /></clipPath>
    </defs>
    <ellipse cx="200" cy="296" rx="180" ry="40" fill="url(#bowl-shadow)" />
    <ellipse cx="200" cy="298" rx="74" ry="23" fill="#172c5e" stroke="url(#bowl-gold)" stroke-width="3" />
    <path d=${OUTSIDE} fill="#2b4f9e" />
    <g clip-path="url(#bowl-outside)" fill="#2b4f9e" stroke="#f3eedd" stroke-width="1.7">
      ${waves(WAVES - 1, 17)}${waves(WAVES, 4)}
    </g>
    <path d=${OUTSIDE} fill="url(#bowl-round)" />
    <ellipse cx="200" cy="132" rx="187" ry="124" fill="#fbf6e6" stroke="url(#bowl-gold)" stroke-width="4.5" />
    <ellipse cx="200" cy="133" rx="177" ry="116" fill="url(#bowl-glaze)" />
    <g fill="none" stroke="#3f7c7a" stroke-opacity=".28">
      <ellipse cx="200" cy="146" rx="116" ry="78" stroke-width="2" />
      <ellipse cx="200" cy="147" rx="109" ry="73" />
    </g>
    <path d="M48 106C62 68 104 42 152 34 110 50 72 74 48 106z" fill="#fff" opacity=".7" />
    <path d="M350 172c-10 20-28 36-50 47 18-14 36-29 50-47z" fill="#fff" opacity=".4" />
  </svg>`;
