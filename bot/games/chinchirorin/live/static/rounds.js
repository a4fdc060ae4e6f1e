// The goes and payments of each round, and the pay table.
import { Icon } from "../../controls.js";
import { html } from "../../ui.js";
import { signed, t } from "../../words.js";
import { SmallDice } from "./dice.js";

export const goesIn = (log) =>
  log.flatMap(({ by, events }) =>
    events.filter((event) => event.kind === "threw").map((go) => ({ ...go, by }))
  );

export const gainOf = (seat, goes) =>
  goes.flatMap((go) => go.paid).reduce(
    (sum, [payer, payee, amount]) => sum + amount * ((payee === seat) - (payer === seat)),
    0,
  );

export const tone = (points) => (points > 0 ? "gain" : points < 0 ? "loss" : "quiet");

const GLOSSED = ["pinzoro", "shigoro", "hifumi", "menashi", "shonben"];

export function Meaning({ hand }) {
  const kind = GLOSSED.find((each) => hand.startsWith(each));
  return kind && html` <small class="meaning">${t(`means_${kind}`)}</small>`;
}

// Its first sentence tells the throws, which are drawn here instead.
const Go = ({ go, names }) =>
  html`<li>
    <p>
      <bdi class="name">${names[go.seat]}</bdi>
      ${go.banking && html`<span class="banker-tag">${t("banker")}</span>`}
      ${go.by === "clock" && html`<span role="img" aria-label=${t("by_clock")}><${Icon} name="clock" /></span>`}
      <b>${t(go.hand)}</b><${Meaning} hand=${go.hand} />
    </p>
    <p class="throws">${go.throws.map((thrown) => html`<${SmallDice} thrown=${thrown} />`)}</p>
    ${go.sentences.slice(1).map((line) => html`<p class="quiet small">${line}</p>`)}
  </li>`;

export function Rounds({ view, log }) {
  const names = view.seats.map((seat) => seat.name);
  const goes = goesIn(log);
  if (!goes.length) return html`<p class="quiet">${t("no_rounds")}</p>`;
  return [...new Set(goes.map((go) => go.round))].reverse().map((round) => html`
    <h3>${t("round", { round })}</h3>
    <ol class="goes">
      ${goes.filter((go) => go.round === round).map((go) => html`<${Go} go=${go} names=${names} />`)}
    </ol>`);
}

function example(hand) {
  const face = hand.at(-1);
  if (hand.startsWith("point")) return (face === "2" ? "33" : "22") + face;
  return /\d/.test(face) ? face.repeat(3) : { shigoro: "456", hifumi: "123" }[hand];
}

export function PayTable({ view: { position } }) {
  const cell = (multiple, otherwise) =>
    html`<td class=${tone(multiple)}>${multiple === null ? otherwise : html`<b>${signed(multiple)}</b>`}</td>`;
  return html`
    <p class="quiet small">${t("pay_help", position)}</p>
    <table class="pay-table">
      <thead><tr><td colspan="2" /><th>${t("banker")}</th><th>${t("others")}</th></tr></thead>
      <tbody>${position.pays.map(([hand, banker, other]) => html`
        <tr>
          <th scope="row">${t(hand)}<${Meaning} hand=${hand} /></th>
          <td>${example(hand) && html`<${SmallDice} thrown=${example(hand)} />`}</td>
          ${cell(banker, "—")}${cell(other, t("compared"))}
        </tr>`)}
      </tbody>
    </table>`;
}
