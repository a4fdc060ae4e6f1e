// A position outside any match, on its game's board, under a line of text. The server judges.
import { haptics } from "../bridge.js";
import { IconButton, Sheet, useBackButton, useToast } from "../controls.js";
import { Header } from "../match.js";
import { usePlayback } from "../playback.js";
import { classes, html, useLayoutEffect, useState } from "../ui.js";
import { reasonOf } from "../words.js";

const withBold = (text) => text.split(/<\/?b>/).map((part, at) => (at % 2 ? html`<b>${part}</b>` : part));

/**
 * Starts from the state `first`, and goes to any that takes its place. `judge(moves)` asks the
 * server for the state after those. `children` go above the text, and `onward` takes the place
 * of the board's buttons once no move is left.
 */
export function SetPosition({ game, first, judge, title, detail, onward, open, children }) {
  const [latest, setLatest] = useState({ ...first, decision: 0 });
  const [sending, setSending] = useState(null);
  const [sheet, setSheet] = useState(null);
  const [toast, say] = useToast();
  const { state, scene, skip } = usePlayback(latest, game.scenes);
  useBackButton(() => open(""));
  useLayoutEffect(() => setLatest((old) => ({ ...first, decision: old.decision + 1 })), [first]);

  async function play(move) {
    setSending(move);
    try {
      const judged = await judge([...latest.played, move]);
      if (judged.objection) haptics.notify("warning");
      setLatest({ ...judged, decision: latest.decision + 1 });
    } catch (error) {
      say(reasonOf(error));
    }
    setSending(null);
  }

  const view = { ...state.view, ...scene };
  const shared = { view, log: state.log, setup: game.setup };
  const sheets = game.sheets();
  const opened = sheets[sheet];
  const waiting = scene || sending || state !== latest;
  return html`
    <main class="match set-position">
      <${Header} open=${open} title=${title} detail=${detail}>
        ${Object.entries(sheets).map(([name, { icon, title }]) =>
          icon && html`<${IconButton} icon=${icon} label=${title} onClick=${() => setSheet(name)} />`
        )}
      <//>
      ${children}
      <div class="caption" aria-live="polite">
        <p key=${state.objection && state.decision} class=${classes(state.objection && "objection")}>
          ${withBold(state.objection || state.text)}
        </p>
        ${state.task && html`<p class="task">${state.task}</p>`}
      </div>
      <${game.Board} ...${shared} legal=${waiting ? [] : state.legal} decision=${state.decision}
        sending=${sending} play=${play} skip=${skip} openSheet=${setSheet}
        stepper=${!state.legal.length && onward} />
      ${toast}
      ${opened && html`<${Sheet} title=${opened.title} onClose=${() => setSheet(null)}>
        <${opened.Body} ...${shared} />
      <//>`}
    </main>`;
}
