// A Chinchirorin table: the bowl, the players and the Throw button.
import { haptics } from "../../bridge.js";
import { Clock, Thinking } from "../../controls.js";
import { chime } from "../../sound.js";
import { classes, html, useEffect, useRef, wantsStillness } from "../../ui.js";
import { signed, t } from "../../words.js";
import { BOWL } from "./bowl.js";
import { Dice, SmallDice } from "./dice.js";
import { gainOf, goesIn, Meaning, PayTable, Rounds, tone } from "./rounds.js";

export { scenes } from "./scenes.js";

const THROWS_SHOWN = [0, 1, 2];
// With more players than this, they sit in two columns.
const ROOMY_SEATS = 4;

export const quit = { move: "leave", icon: "door" };

export const heading = ({ position }) => ({
  title: t("round", position),
  detail: t("rate", position),
});

export const sheets = () => ({
  pays: { icon: "help", title: t("pay_table"), Body: PayTable },
  rounds: { icon: "list", title: t("rounds"), Body: Rounds },
});

const hasQueued = (view, seat, move) => view.seats[seat]?.queued?.includes(move);

function Stage({ view }) {
  const { position: { last_go: go, goes, banker_point: point, pays }, effect } = view;
  const multiple = pays.find(([hand]) => hand === go?.hand)?.[2] ?? 0;
  const landed = go?.throws.slice(0, effect === "tumbling" ? -1 : undefined) ?? [];
  useEffect(() => {
    if (!effect || effect === "tumbling") return;
    haptics.impact(effect === "decided" ? "rigid" : "soft");
    if (multiple > 0) chime([7, 12, 16, 19]);
    if (multiple < 0) chime([-5, -9], 0.16);
  }, [effect]);

  return html`
    <section class=${classes("stage", multiple > 0 && "lucky", multiple < 0 && "unlucky")}>
      <div class="stage-top">
        <ol class="tally">${THROWS_SHOWN.map((at) => html`
          <li>${landed[at] && html`<${SmallDice} thrown=${landed[at]} />`}</li>`)}
        </ol>
        ${point && html`<p class="point"><span>${t("to_beat")}</span> <b>${point}</b></p>`}
      </div>
      <div class="bowl-room">
        <div class=${classes("bowl", effect === "tumbling" && "ringing")}>
          ${BOWL}
          ${go && html`<${Dice} thrown=${go.throws.at(-1)} seed=${3 * goes + go.throws.length}
            tumbling=${effect === "tumbling"} />`}
          ${go?.hand && html`<p class="verdict" key=${goes}>
            <bdi class="name">${view.seats[go.seat].name}</bdi> <b>${t(go.hand)}</b><${Meaning} hand=${go.hand} />
          </p>`}
          ${effect === "missed" && html`<p class="verdict missed"><b>${t("no_hand")}</b></p>`}
        </div>
      </div>
    </section>`;
}

function Player({ view, seat, goes }) {
  const { position } = view;
  const { name, points: final } = view.seats[seat];
  const row = useRef();
  const onTurn = view.turn === seat;
  useEffect(() => {
    const behavior = wantsStillness() ? "auto" : "smooth";
    if (onTurn) row.current.scrollIntoView({ block: "nearest", behavior });
  }, [onTurn]);

  const go = goes.find((each) => each.seat === seat);
  const gain = gainOf(seat, goes);
  const gone = position.gone.includes(seat);
  const leaving = position.leaving.includes(seat) || hasQueued(view, seat, "leave");
  const note = gone ? t("has_left") : leaving && t("is_leaving");
  // While a table is live, only one that was restored has final points.
  const points = (view.outcome || view.status === "live" ? final : null) ?? position.points[seat];
  return html`
    <li ref=${row} class=${classes("player", gone && "gone")} aria-current=${onTurn}>
      <span class="player-name">
        <bdi class="name">${name}</bdi>
        ${seat === view.seat && html`<span class="quiet">${t("you")}</span>`}
        ${hasQueued(view, seat, "throw") && html`<span role="img" aria-label=${t("is_ready")}>✓</span>`}
        ${seat === position.banker && html`<span class="banker-tag">${t("banker")}</span>`}
      </span>
      <span class="player-go quiet">
        ${go && html`<${SmallDice} thrown=${go.throws.at(-1)} /><span class="hand-name">${t(go.hand)}</span>`}
        ${note}
      </span>
      <b class="player-points">${signed(points)}</b>
      ${gain !== 0 && html`<b class="player-gain ${tone(gain)}" key=${gain}>${signed(gain)}</b>`}
    </li>`;
}

function Action({ view, legal, play, sending, skip }) {
  const [move] = legal;
  const name = view.seats[view.turn]?.name;
  const waiting = hasQueued(view, view.seat, "throw") ? t("throw_is_in") : t("turn_of", { name });
  const label = view.effect ? t("skip") : move || sending ? t("throw") : waiting;
  // One button throughout, so that the keyboard's focus stays on it from go to go.
  return html`
    <button class=${classes("button throw", move && "primary")} aria-disabled=${!move && !view.effect}
      onClick=${() => (move ? play(move) : skip())}>
      <span class="name">${label}</span>
      ${!move && !view.effect && !view.clock && html`<${Thinking} />`}
    </button>
    ${view.clock && html`<${Clock} clock=${view.clock} />`}`;
}

export function Board(props) {
  const { view, log, stepper } = props;
  const { order, round } = view.position;
  const all = goesIn(log);
  // A finished round stays in sight until the next one's dice are in the air.
  const goes = all.filter((go) => go.round === (view.effect ? round : all.at(-1).round));
  return html`
    <div class="dice-table">
      <${Stage} view=${view} />
      <ol class=${classes("players", order.length > ROOMY_SEATS && "crowded")} tabindex="0"
        aria-label=${t("table")}>
        ${order.map((seat) => html`<${Player} key=${seat} view=${view} seat=${seat} goes=${goes} />`)}
      </ol>
      <div class="table-action">${stepper || html`<${Action} ...${props} />`}</div>
    </div>`;
}
