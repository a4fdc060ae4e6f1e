// A match's page, from loading it to the frame around its game's board.
import { get, matchPath, send } from "./api.js";
import { haptics, initData, post } from "./bridge.js";
import { useConnection } from "./connection.js";
import { IconButton, Menu, Message, Sheet, Thinking, useBackButton, useToast } from "./controls.js";
import { openMatch, reviewKey } from "./launch.js";
import { useNewerMatch } from "./newer_match.js";
import { usePlayback } from "./playback.js";
import { Result, soundResult, useRematch } from "./result.js";
import { isMuted, setMuted } from "./sound.js";
import { Stepper, useHistory } from "./stepper.js";
import { html, useEffect, useRef, useState } from "./ui.js";
import { reasonOf, setWords, t } from "./words.js";

export function MatchPage({ matchKey, words, open }) {
  const [loaded, setLoaded] = useState({});
  useBackButton(() => open(""));
  useEffect(() => {
    let wanted = true;
    openMatch(matchKey, () => setLoaded({ late: true })).then((opened) => {
      if (!wanted) return;
      setWords(words, opened.game?.words);
      setLoaded(opened);
    });
    return () => {
      wanted = false;
    };
  }, []);

  const { state, game, error, late } = loaded;
  if (state) return html`<${Match} matchKey=${matchKey} first=${state} game=${game} open=${open} />`;
  const title = error ? reasonOf(error) : late && t("reconnecting");
  return html`
    <main class="match">
      <${Header} open=${open} />
      <${Message} title=${title} busy=${!error}>
        ${error && !error.final &&
          html`<button class="button" onClick=${() => location.reload()}>${t("retry")}</button>`}
        ${error?.final && html`<${ToChat} />`}
      <//>
    </main>`;
}

export const Header = ({ open, title, detail, children }) =>
  html`<header class="match-header">
    <${IconButton} icon="home" label=${t("home")} onClick=${() => open("")} />
    <div class="heading"><h1>${title}</h1><p>${detail}</p></div>
    ${children}
  </header>`;

function SoundButton() {
  const [, redraw] = useState();
  return html`<${IconButton} icon=${isMuted() ? "muted" : "sound"} label=${t("sound")}
    aria-pressed=${!isMuted()} onClick=${() => {
      setMuted(!isMuted());
      redraw({});
    }} />`;
}

// A plain browser has no chat to go back to.
const ToChat = () =>
  initData && html`<button class="button" onClick=${() => post("web_app_close")}>${t("to_chat")}</button>`;

/** Asks the cost again whenever the match changes, since a move may raise it. */
function QuitSheet({ matchKey, version, onQuit, onClose }) {
  const [{ cost, error }, setAnswer] = useState({});
  useEffect(() => {
    let wanted = true;
    const show = (answer) => wanted && setAnswer(answer);
    get(matchPath(matchKey, "/quit")).then(show, (error) => show({ error }));
    return () => {
      wanted = false;
    };
  }, [version]);
  return html`<${Sheet} title=${t("quit_question")} onClose=${onClose}>
    <p class="quiet" role="status">${error ? reasonOf(error) : cost ?? html`<${Thinking} />`}</p>
    <div class="buttons">
      <button class="button" onClick=${onClose}>${t("play_on")}</button>
      <button class="button danger" disabled=${!cost} onClick=${onQuit}>${t("quit")}</button>
    </div>
  <//>`;
}

function Banner({ view, dropped, openNewer, showOffer }) {
  if (dropped) {
    return html`<p class="banner" role="status">
      ${dropped.message || t("reconnecting")}
      ${view.can.quit && html`<button onClick=${() => post("web_app_close")}>${t("to_chat")}</button>`}
    </p>`;
  }
  if (view.rematch) {
    return html`<p class="banner offer"><button onClick=${showOffer}>${t("offered", view.rematch)}</button></p>`;
  }
  if (openNewer) {
    return html`<p class="banner offer"><button onClick=${openNewer}>${t("newer_match")}</button></p>`;
  }
  return view.notice && html`<p class="banner" role="status">${view.notice}</p>`;
}

function Match({ matchKey, first, game, open }) {
  const [toast, say] = useToast();
  const complain = (error) => {
    haptics.notify("error");
    say(reasonOf(error));
  };
  const { state: latest, dropped, sent, play } = useConnection(matchKey, first, !!game, complain);
  const { stepped, place, step } = useHistory(matchKey, latest, complain);
  const { state, scene, skip } = usePlayback(stepped, game?.scenes);
  const [sheet, setSheet] = useState(null);
  const closeSheet = () => setSheet(null);
  const ask = (call, body) => send(matchPath(matchKey, call), body).catch(complain);

  const clock = state.view.clock && { ...state.view.clock, inDoubt: Boolean(dropped) };
  const sending = sent?.decision === state.decision ? sent.move : null;
  const { threat } = state.view;
  const marks = threat && !scene && !sending ? { threat } : null;
  const view = { ...state.view, ...scene, clock: scene ? null : clock, marks };
  const legal = scene || sending ? [] : state.legal;
  const log = latest.log.filter(({ number }) => number <= view.moves);
  const finished = view.status === "finished";

  const watchedLive = useRef(!finished).current;
  useEffect(() => {
    if (!finished) return;
    if (watchedLive) soundResult(view);
    setSheet("result");
  }, [finished]);
  const myTurn = state.legal.length > 0;
  useEffect(() => {
    if (myTurn) haptics.impact("medium");
  }, [myTurn]);

  const newer = useNewerMatch(matchKey);
  useEffect(() => {
    if (newer && latest.view.outcome) open(newer);
  }, [newer]);

  const rematch = useRematch(matchKey, latest.view, open, complain);
  const bannerBar = html`<${Banner} view=${latest.view} dropped=${dropped}
    openNewer=${newer && (() => open(newer))} showOffer=${() => setSheet("result")} />`;
  if (!game || !view.position) {
    return html`<main class="match">
      <${Header} open=${open} title=${view.title} />${bannerBar}
      ${["lobby", "closed"].includes(view.status)
        ? html`<${Menu} file="lobby.js" screen="Lobby" matchKey=${matchKey} version=${latest.version}
            view=${view} drawable=${!!game} open=${open} />`
        : html`<${Message} title=${t("chat_only")}><${ToChat} /><//>`}
    </main>`;
  }

  const news = log.at(-1)?.events.flatMap((event) => event.sentences).join(" ");
  const shared = { view, log, setup: game.setup };
  const sheets = game.sheets();
  const opened = sheets[sheet];
  return html`
    <main class="match">
      <${Header} open=${open} ...${game.heading(view)}>
        ${Object.entries(sheets).map(([name, { icon, title }]) =>
          icon && html`<${IconButton} icon=${icon} label=${title} onClick=${() => setSheet(name)} />`
        )}
        <${SoundButton} />
        ${view.can.quit && html`<${IconButton} icon=${game.quit.icon} label=${t("quit")}
          onClick=${() => setSheet("quit")} />`}
        ${finished && html`<${IconButton} icon="cup" label=${t("result")}
          onClick=${() => setSheet("result")} />`}
      <//>
      ${bannerBar}
      <${game.Board} ...${shared} legal=${legal} decision=${state.decision} sending=${sending}
        play=${play} skip=${skip} openSheet=${setSheet}
        askHint=${view.can.hint && (() => ask("/hint"))}
        undo=${view.can.undo && (() => ask("/undo", { decision: state.decision }))}
        stepper=${finished && html`<${Stepper} place=${place} step=${step}>${rematch.button}<//>`} />
      <p class="unseen" aria-live="polite">${news}</p>
      ${sheet !== "result" && toast}
      ${opened && html`<${Sheet} title=${opened.title} onClose=${closeSheet}>
        <${opened.Body} ...${shared} />
      <//>`}
      ${sheet === "quit" && html`<${QuitSheet} matchKey=${matchKey} version=${latest.version}
        onClose=${closeSheet} onQuit=${() => {
        closeSheet();
        play(game.quit.move);
      }} />`}
      ${sheet === "result" && html`<${Result} matchKey=${matchKey} view=${latest.view} rematch=${rematch} toast=${toast}
        onClose=${closeSheet} onReview=${() => open(reviewKey(matchKey))} onStepThrough=${() => {
          closeSheet();
          step(() => 0);
        }} />`}
    </main>`;
}
