// A duel: the two players with the arena between them, and the viewer's own side at the bottom.
import { html } from "../../ui.js";
import { t } from "../../words.js";
import { Actions } from "./actions.js";
import { Arena } from "./arena.js";
import { useChoosing, useFocusOnStep } from "./choosing.js";
import { useSounds } from "./effects.js";
import { Hand, Refill } from "./hand.js";
import { Pile, Player } from "./players.js";
import { Guide, Moves, Piles, turnsIn } from "./sheets.js";
import { Tips } from "./tips.js";

export { scenes } from "./scenes.js";

export const quit = { move: "resign", icon: "flag" };

function roundsLeft(position) {
  if (position.rounds_left <= 1) return t("last_round");
  return position.cards_over ? t("rounds_left", position) : t("rounds_at_most", position);
}

export const heading = ({ position, outcome }) => ({
  title: t("round", position),
  detail: outcome ? t("match_over") : roundsLeft(position),
});

export const sheets = () => ({
  guide: { icon: "help", title: t("how_to_win"), Body: Guide },
  moves: { icon: "list", title: t("moves"), Body: Moves },
  piles: { title: t("piles"), Body: Piles },
});

/** The last whole turn that was not the viewer's own, where the screen has room for it. */
function News({ view, log }) {
  const turn = turnsIn(log.slice(-12)).findLast(({ seat }) => view.outcome || seat !== view.seat);
  const events = turn?.events.filter(({ kind }) => kind !== "drew" && kind !== "passed") ?? [];
  return html`<p class="news quiet">${events.slice(-2).flatMap((event) => event.sentences).join(" ")}</p>`;
}

export function Board(props) {
  const { view, log, setup, decision, sending, stepper, askHint, undo, openSheet } = props;
  const { position } = view;
  const choosing = useChoosing(props);
  useSounds(view.effect);
  useFocusOnStep(props);
  const near = view.seat ?? position.south;
  const shared = { view, setup, choosing };
  const pile = (seat) => html`<${Pile} ...${shared} seat=${seat} onOpen=${() => openSheet("piles")} />`;
  return html`
    <div class="duel">
      <section class="far">
        <${Player} ...${shared} seat=${1 - near} />
        <div class="piles">
          ${pile(1 - near)}
          <span class="count deck" role="img" title=${t("deck", position)} aria-label=${t("deck", position)}>
            <i class="card-back" />${position.deck}
          </span>
        </div>
        <${Refill} ...${shared} sending=${sending} />
      </section>
      <${Arena} ...${shared} sending=${sending} flipped=${near !== position.south}>
        <${Tips} ...${shared} />
      <//>
      <section class="near">
        <div class="piles">${pile(near)}</div>
        <${Player} ...${shared} seat=${near} />
        <${News} view=${view} log=${log} />
        ${view.seat !== null && html`<${Hand} ...${shared} />`}
        <div class="actions">
          ${stepper || html`<${Actions} ...${shared} decision=${decision} aided=${Boolean(askHint)} undo=${undo} />`}
        </div>
      </section>
    </div>`;
}
