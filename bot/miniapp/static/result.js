// How a match ended.
import { matchPath, newLuck, send } from "./api.js";
import { askWriteAccess, haptics } from "./bridge.js";
import { Icon, Menu, Sheet } from "./controls.js";
import { knownKeys } from "./newer_match.js";
import { chime } from "./sound.js";
import { classes, html, useEffect } from "./ui.js";
import { signed, t } from "./words.js";

/** The game's winner or, at a table that names none, whoever gained most. */
function winnersOf({ outcome, seats }) {
  if (outcome.winner !== null) return [outcome.winner];
  if (outcome.reason === "cancelled") return [];
  const most = Math.max(...seats.map((seat) => seat.points ?? 0));
  return most > 0 ? [...seats.keys()].filter((seat) => seats[seat].points === most) : [];
}

export function soundResult(view) {
  const lost = view.seat !== null && winnersOf(view).length && !winnersOf(view).includes(view.seat);
  chime(lost ? [4, 0, -3] : [0, 4, 7, 12], lost ? 0.2 : 0.11);
  haptics.notify(lost ? "warning" : "success");
}

function headline(view, winners) {
  if (winners.includes(view.seat)) return t("you_win");
  if (winners.length !== 1) return t("match_over");
  return t("wins", { name: view.seats[winners[0]].name });
}

/** The `button` that asks for a rematch or accepts one, one for the `nextLevel`, and the call that declines. */
export function useRematch(matchKey, view, open, onError) {
  const offer = view.rematch;
  useEffect(() => {
    if (!offer) return;
    knownKeys.add(offer.key);
    haptics.impact("medium");
  }, [offer?.key]);

  async function ask(level) {
    if (view.private) await askWriteAccess();
    const { key, commitment } = await send(matchPath(matchKey, "/rematch"), { level, luck: newLuck() });
    // Another tapped in the same moment. Only luck that is drawn after their commitment is fair.
    if (commitment) await send(matchPath(key, "/join"), { commitment, luck: newLuck() }).catch(() => {});
    open(key);
  }

  const next = view.can.rematch && view.beaten?.next;
  return {
    nextLevel: next && html`
      <button class="button primary" onClick=${() => ask(next.level).catch(onError)}>${next.label}</button>`,
    button: (view.can.rematch || offer) && html`
      <button class="button primary" onClick=${() => ask().catch(onError)}>
        <${Icon} name="again" />${offer ? t("accept") : t("rematch")}
      </button>`,
    decline: offer?.personal && (() => send(matchPath(offer.key, "/leave")).catch(onError)),
  };
}

export function Result({ matchKey, view, rematch, toast, onReview, onStepThrough, onClose }) {
  const winners = winnersOf(view);
  const ranked = view.seats.map((seat, number) => ({ ...seat, won: winners.includes(number) }))
    .sort((one, other) => other.won - one.won || other.points - one.points);
  const scored = ranked.some((seat) => seat.points);
  return html`
    <${Sheet} title=${headline(view, winners)} onClose=${onClose}
      kind=${classes("result", winners.includes(view.seat) && "won")}>
      <p class="quiet">${view.ending}</p>
      ${view.beaten && html`<p><b>${view.beaten.text}</b></p>`}
      <ol class="standings">
        ${ranked.map((seat) => html`
          <li class=${classes(seat.won && "winner")}>
            ${seat.won && html`<${Icon} name="cup" />`}
            <bdi class="name">${seat.name}</bdi>
            ${seat.rating !== null && html`<span class="quiet">
              ${t("rating", { rating: seat.rating, change: signed(seat.rating_change ?? 0) })}
            </span>`}
            ${scored && html`<b>${signed(seat.points)}</b>`}
          </li>`)}
      </ol>
      ${scored && view.friendly && html`
        <p class="quiet small">${view.notice || t("no_points")}</p>`}
      ${toast}
      ${view.rematch && html`<p class="offer" role="status">${t("offered", view.rematch)}</p>`}
      <div class="buttons">
        ${view.can.review && html`<button class="button" onClick=${onReview}>${t("review")}</button>`}
        ${rematch.decline
          ? html`<button class="button" onClick=${rematch.decline}>${t("decline")}</button>`
          : !view.can.review && html`<button class="button" onClick=${onStepThrough}>${t("step_through")}</button>`}
        ${rematch.nextLevel || rematch.button}
      </div>
      ${view.can.share && html`<div class="sharing">
        <${Menu} optional file="share.js" screen="ShareButton" matchKey=${matchKey} />
      </div>`}
    <//>`;
}
