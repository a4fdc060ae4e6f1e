// The player's own rating and results.
import { Sheet } from "../controls.js";
import { html } from "../ui.js";
import { signed, t } from "../words.js";
import { Awaited, useAnswer } from "./parts.js";

function Trend({ ratings }) {
  const lowest = Math.min(...ratings);
  const span = Math.max(...ratings) - lowest || 1;
  const points = ratings
    .map((rating, at) => `${(100 * at) / (ratings.length - 1)},${38 - (36 * (rating - lowest)) / span}`)
    .join(" ");
  return html`
    <svg class="trend" viewBox="0 0 100 40" preserveAspectRatio="none" aria-hidden="true">
      <polygon points="0,40 ${points} 100,40" /><polyline points=${points} />
    </svg>`;
}

const Figure = ({ label, value }) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`;

const Game = ({ title, matches, wins, points, computers, progress }) =>
  html`<h2>${title}</h2>
    <dl class="figures">
      <${Figure} label=${t("matches_played")} value=${matches} />
      <${Figure} label=${t("matches_won")} value=${wins} />
      <${Figure} label=${t("points_won")} value=${signed(points)} />
    </dl>
    ${computers.length > 0 && html`<table class="scores">
      <thead><tr><td /><th>${t("won")}</th><th>${t("drawn")}</th><th>${t("lost")}</th></tr></thead>
      <tbody>${computers.map(({ name, wins, draws, losses }) => html`
        <tr><th>${name}</th><td class="gain">${wins}</td><td>${draws}</td><td class="loss">${losses}</td></tr>`)}
      </tbody>
    </table>`}
    ${progress.map((line) => html`<p>${line}</p>`)}`;

export function Record({ onClose }) {
  const { answer, error } = useAnswer("stats");
  return html`
    <${Sheet} title=${t("your_record")} kind="menu" onClose=${onClose}>
      ${answer ? html`
        <div class="rating-card">
          <dl><${Figure} label=${t("own_rating")} value=${answer.rating} /></dl>
          ${answer.ratings.length > 1 && html`<${Trend} ratings=${answer.ratings} />`}
        </div>
        ${answer.games.map((game) => html`<${Game} ...${game} />`)}
        ${answer.notes.map((note) => html`<p class="quiet small">${note}</p>`)}`
      : html`<${Awaited} error=${error} />`}
    <//>`;
}
