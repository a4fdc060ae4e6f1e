// A puzzle on its game's board: the daily one, and then as many as the player likes.
import { send } from "../api.js";
import { haptics } from "../bridge.js";
import { Icon, IconButton, Message, Sheet, useBackButton, useToast } from "../controls.js";
import { openGame, page, PUZZLES } from "../launch.js";
import { Header } from "../match.js";
import { html, useEffect, useState } from "../ui.js";
import { reasonOf, setWords, t } from "../words.js";
import { SetPosition } from "./set_position.js";
import { openLink } from "./share.js";

async function load(daily) {
  const [first, { words }] = await Promise.all([send("puzzles", { daily }), page]);
  const board = await openGame(first.game);
  return { first, board, words: [words, board.words] };
}

/** The solution opens at the move that was not found. */
const openingStep = ({ turn }) => 2 * turn + 1;
const stateOf = (attempt) => attempt.solution[openingStep(attempt)] ?? attempt.state;

function Attempt({ first, board, next, open }) {
  const [attempt, setAttempt] = useState(first);
  const [shown, show] = useState(stateOf(first));
  const [asking, setAsking] = useState(false);
  const [toast, say] = useToast();
  const post = (what, body) => send(`puzzles/${attempt.id}/${what}`, body);
  const refused = (error) => say(reasonOf(error));

  async function judge(moves) {
    const judged = await post("moves", { turn: attempt.turn, move: moves.at(-1) });
    setAttempt(judged);
    if (judged.result === "solved") haptics.notify("success");
    // It was given up in the chat meanwhile.
    if (judged.solution.length) show(stateOf(judged));
    return judged.refutation ?? stateOf(judged);
  }

  function giveUp() {
    setAsking(false);
    post("solution").then((given) => {
      setAttempt(given);
      show(stateOf(given));
    }, refused);
  }

  const { solution, result } = attempt;
  const at = solution.indexOf(shown);
  const step = (icon, label, to) =>
    html`<${IconButton} icon=${icon} label=${label} aria-disabled=${!solution[to]}
      onClick=${() => solution[to] && show(solution[to])} />`;
  const onward = result === "open"
    ? html`<button class="button primary onward" onClick=${() => show({ ...attempt.state })}>
        <${Icon} name="again" />${t("retry")}
      </button>`
    : html`<div class="stepper">
        ${solution.length > 0 && html`
          ${step("previous", t("previous"), at - 1)}
          <span class="stepper-place">${at}/${solution.length - 1}</span>
          ${step("next", t("next"), at + 1)}`}
        <button class="button primary onward" onClick=${next}>${t("next_puzzle")}</button>
      </div>`;
  return html`
    <${SetPosition} game=${board} first=${shown} judge=${judge} onward=${onward}
      title=${solution.length ? t("solution") : attempt.title} detail=${attempt.detail} open=${open}>
      <div class="puzzle-score">
        <b>${attempt.score}</b>
        ${result === "open" && html`<button class="button" onClick=${() => setAsking(true)}>
          <${Icon} name="hint" />${t("solution")}
        </button>`}
        ${attempt.can_share && html`<button class="button"
          onClick=${() => post("share").then(({ link }) => openLink(link), refused)}>
          <${Icon} name="share" />${t("share")}
        </button>`}
      </div>
      ${toast}
      ${asking && html`<${Sheet} title=${t("solution")} onClose=${() => setAsking(false)}>
        <p>${attempt.question}</p>
        <div class="buttons">
          <button class="button" onClick=${() => setAsking(false)}>${t("play_on")}</button>
          <button class="button danger" onClick=${giveUp}>${t("give_up")}</button>
        </div>
      <//>`}
    <//>`;
}

export function Puzzle({ daily, open }) {
  const [visit, setVisit] = useState(0);
  const [{ error, ...loaded }, setLoaded] = useState({});
  const again = () => setVisit(visit + 1);
  useBackButton(() => open(""));
  useEffect(() => {
    let current = true;
    load(daily).then((found) => {
      if (!current) return;
      setWords(...found.words);
      setLoaded(found);
    }, (failure) => current && setLoaded({ error: failure }));
    return () => {
      current = false;
    };
  }, [visit]);

  if (loaded.first) {
    const next = daily ? () => open(PUZZLES.another) : again;
    return html`<${Attempt} key=${loaded.first.id} ...${loaded} next=${next} open=${open} />`;
  }
  return html`
    <main class="match">
      <${Header} open=${open} />
      <${Message} title=${error && reasonOf(error)} busy=${!error}>
        ${error && !error.final && html`<button class="button" onClick=${again}>${t("retry")}</button>`}
      <//>
    </main>`;
}
