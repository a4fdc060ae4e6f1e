// A finished match's review: the board, a chart of the chances, and each turning point.
import { get, matchPath, send } from "../api.js";
import { Icon, IconButton, Message, useBackButton, useToast } from "../controls.js";
import { openMatch, page } from "../launch.js";
import { Header } from "../match.js";
import { usePlayback } from "../playback.js";
import { useHistory, useStepKeys } from "../stepper.js";
import { classes, html, useEffect, useLayoutEffect, useMemo, useState } from "../ui.js";
import { reasonOf, setWords, t } from "../words.js";
import { Chart, percent } from "./chart.js";
import { Retry } from "./retry.js";

const POLL_MS = 700;

// In a frame, storage may be forbidden. A reload then starts afresh.
function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name)) ?? {};
  } catch {
    return {};
  }
}

function remember(name, place) {
  try {
    sessionStorage.setItem(name, JSON.stringify(place));
  } catch { /* see above */ }
}

async function load(key) {
  const [opened, { moves }, { words }] = await Promise.all([openMatch(key), get(matchPath(key, "/log")), page]);
  if (opened.error) throw opened.error;
  setWords(words, opened.game?.words);
  return { game: opened.game, ended: { ...opened.state, log: moves } };
}

/** Asks for it if no one has, and follows it until it is ready. */
function useReview(key) {
  const [review, setReview] = useState({});
  useEffect(() => {
    const path = matchPath(key, "/review");
    let timer;
    let wanted = true;
    async function look() {
      let answer;
      try {
        answer = await get(path);
        if (answer.status === "unasked") answer = await send(path);
      } catch (error) {
        answer = { error };
      }
      if (!wanted) return;
      setReview(answer);
      const refused = answer.error?.status < 500;
      if (answer.status !== "ready" && !refused) timer = setTimeout(look, POLL_MS);
    }
    look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, []);
  return review;
}

function Progress({ error, ahead, percent: done = 0 }) {
  if (error) return html`<p class="error" role="alert">${reasonOf(error)}</p>`;
  return html`
    <p role="status">${ahead ? t("reviews_ahead", { ahead }) : t("reviewing", { percent: done })}</p>
    <progress max="100" value=${done} />`;
}

const Moment = ({ moment, number, name }) =>
  html`<p class="moment-title">
      <b class="mark">${number}</b><bdi class="name">${name}</bdi>
      <span class="quiet small">${t("chances")}</span>
    </p>
    <p class="moment-move gain">
      ${t("move_better", { move: moment.better_in_words })} <b>${percent(moment.chance_better)}</b>
    </p>
    <p class="moment-move loss">
      ${t("move_played", { move: moment.played_in_words })} <b>${percent(moment.chance_played)}</b>
    </p>
    <p>${moment.why}</p>`;

/** What the turn that led here did, and any luck in it. */
function Turn({ review, place, log, seats }) {
  const before = place.steps[place.at - 1];
  const told = log.filter(({ number }) => number > before?.moves).flatMap(({ events }) => events)
    .filter(({ seat }) => seat === before.turn).flatMap((event) => event.sentences);
  const luck = review.luck.find(({ step }) => step === place.at);
  if (luck) return html`<p><bdi class="name">${seats[luck.seat].name}</bdi></p><p>${luck.text}</p>`;
  const calm = !review.moments.length && place.at === place.last;
  return html`<p class="quiet">${calm ? t("no_turning_point") : told.slice(-2).join(" ")}</p>`;
}

function Reviewed({ matchKey, move, game, ended, open }) {
  const [toast, say] = useToast();
  const review = useReview(matchKey);
  const { stepped, place, step } = useHistory(matchKey, ended, (error) => say(reasonOf(error)));
  const [moment, setMoment] = useState(null);
  // Of the attempt under way, if any.
  const [past, setPast] = useState(null);
  const retrying = past !== null;
  const { seat, seats } = ended.view;
  const moments = review.moments ?? [];

  // A turning point lies within a turn, so a step forward from it shows how that turn ended.
  function show(next) {
    setMoment(next);
    step(() => next.step - 1);
  }
  function go(pick) {
    setMoment(null);
    step(pick);
  }
  useEffect(() => {
    if (ended.view.outcome.reason === "void") say(ended.view.ending);
  }, []);
  useStepKeys(retrying ? () => {} : go);
  const storedAs = `dragonbowl.review${move}-${matchKey}`;
  useEffect(() => {
    const kept = recall(storedAs);
    const numbered = (number) => moments.find((each) => each.move === number);
    const first = numbered(kept.move) ?? numbered(move) ?? moments.find((each) => each.seat === seat) ?? moments[0];
    if (first) show(first);
    else step((at) => at);
    if (numbered(kept.move)) setPast(kept.past);
  }, [review.status === "ready"]);
  useLayoutEffect(() => {
    if (!moment) return;
    remember(storedAs, { move: moment.move, past });
    // Leaving forgets it. A reload runs no clean-up.
    return () => remember(storedAs, null);
  }, [moment, past]);

  const target = useMemo(() => {
    if (!moment) return stepped;
    const { position, played, better, hidden } = moment;
    const view = { ...ended.view, position, moves: moment.move - 1, turn: moment.seat, outcome: null };
    return { ...ended, view: { ...view, seat: hidden ? moment.seat : seat, marks: { played, better } }, jump: true };
  }, [moment, stepped]);
  const { state, scene, skip } = usePlayback(target, game.scenes);

  if (retrying) {
    return html`<${Retry} matchKey=${matchKey} game=${game} moment=${moment} open=${open}
      past=${past} keep=${setPast} back=${() => setPast(null)} />`;
  }
  const view = { ...state.view, ...scene, ...(scene && { marks: null }) };
  const log = ended.log.filter(({ number }) => number <= view.moves);
  const next = moments.find((each) => each.move > (moment?.move ?? target.view.moves)) ?? moments[0];
  const ready = review.status === "ready" && place;
  return html`
    <main class=${classes("match review", moment?.hidden && "with-hand")}>
      <${Header} open=${open} title=${t("review")} detail=${game.heading(view).title}>
        <${IconButton} icon="cup" label=${t("result")} onClick=${() => open(matchKey)} />
      <//>
      <${game.Board} view=${view} log=${log} setup=${game.setup} legal=${[]} decision=${view.moves}
        skip=${skip} openSheet=${() => {}} stepper=${html`<span />`} />
      <section class="findings">
        <div class="finding" aria-live="polite">
          ${!ready ? html`<${Progress} ...${review} />`
            : moment ? html`<${Moment} moment=${moment} number=${moments.indexOf(moment) + 1} name=${seats[moment.seat].name} />`
            : html`<${Turn} review=${review} place=${place} log=${log} seats=${seats} />`}
        </div>
        <div class="chart">${ready && html`<${Chart} ...${review} seats=${seats} near=${seat ?? place.steps[0].turn}
          at=${place.at} current=${moment} onStep=${(at) => go(() => at)} onMoment=${show} />`}</div>
        <div class="stepper">
          <${IconButton} icon="previous" label=${t("previous")} onClick=${() => go((at) => at - (moment ? 0 : 1))} />
          <${IconButton} icon="next" label=${t("next")} onClick=${() => go((at) => at + 1)} />
          ${review.can_retry && moments.length > 0 && html`
            <button class="button" disabled=${!moment} onClick=${() => setPast("")}>${t("retry_here")}</button>`}
          ${next && html`<button class="button primary" aria-label=${t("next_turning_point")} onClick=${() => show(next)}>
            <b class="mark">${moments.indexOf(next) + 1}</b><${Icon} name="next" />
          </button>`}
        </div>
      </section>
      ${toast}
    </main>`;
}

/** `move` is the number of the turning point to open at, if any. */
export function Review({ matchKey, move, open }) {
  const [loaded, setLoaded] = useState({});
  useBackButton(() => open(matchKey));
  useEffect(() => {
    load(matchKey).then(setLoaded, (error) => setLoaded({ error }));
  }, []);
  const { game, ended, error } = loaded;
  if (ended?.view.can.review) return html`<${Reviewed} matchKey=${matchKey} move=${move} game=${game} ended=${ended} open=${open} />`;
  // Such as a match that a restore has made live again.
  if (ended) open(matchKey);
  return html`<main class="match">
    <${Header} open=${open} />
    <${Message} title=${error && reasonOf(error)} busy=${!error}>
      ${error && !error.final && html`<button class="button" onClick=${() => location.reload()}>${t("retry")}</button>`}
    <//>
  </main>`;
}
