// The lesson: one set position after another, then tips and a game.
import { get } from "../api.js";
import { post } from "../bridge.js";
import { Icon, Message, useBackButton } from "../controls.js";
import { gameFile, openGame, page } from "../launch.js";
import { Header } from "../match.js";
import { openLink } from "./share.js";
import { classes, html, useEffect, useState } from "../ui.js";
import { reasonOf, setWords, t } from "../words.js";
import { Awaited, sitDown } from "./parts.js";
import { SetPosition } from "./set_position.js";

// The chat's link to the invitation that the learner came from.
const back = new URLSearchParams(location.search).get("back");
const invitation = /^https:[/]{2}t\.me[/]/.test(back) ? back : null;

const ask = (step, moves = []) =>
  get(`lesson?${new URLSearchParams([["step", step], ...moves.map((move) => ["move", move])])}`);

async function load(step) {
  const [answer, { words }] = await Promise.all([ask(step), page]);
  const board = await openGame(answer.game);
  return { ...answer, board, words: [words, board.words] };
}

function backToInvitation() {
  openLink(invitation);
  post("web_app_close");
}

function Page({ open, children }) {
  useBackButton(() => open(""));
  return html`<main class="match"><${Header} open=${open} />${children}</main>`;
}

function End({ game, end, go, open }) {
  const [{ busy, error }, setProgress] = useState({});

  function play() {
    setProgress({ busy: true });
    sitDown("matches", { game, words: end.play_words })
      .then(({ key }) => open(key), (error) => setProgress({ error }));
  }

  return html`
    <div class="lesson-end">
      <img src=${gameFile(game, "cover.svg")} alt="" />
      <h1>${end.title}</h1>
      <ol>${end.tips.map((tip) => html`<li>${tip}</li>`)}</ol>
      ${error && html`<${Awaited} error=${error} />`}
      ${invitation && html`<button class="button primary" onClick=${backToInvitation}>${end.back_label}</button>`}
      <button class=${classes("button", !invitation && "primary")} disabled=${busy} onClick=${play}>
        ${end.play_label}
      </button>
      <button class="button" onClick=${() => go(end.more.name)}>${end.more.title}</button>
    </div>`;
}

export function Lesson({ open }) {
  // Visits are counted, so that asking for the same step starts it again.
  const [wanted, setWanted] = useState({ step: "", visit: 0 });
  const [shown, show] = useState({});
  const go = (step) => setWanted({ step, visit: wanted.visit + 1 });
  useEffect(() => {
    let current = true;
    load(wanted.step).then((loaded) => {
      if (!current) return;
      setWords(...loaded.words);
      show({ ...loaded, visit: wanted.visit });
    }, (error) => current && show({ error }));
    return () => {
      current = false;
    };
  }, [wanted]);

  const { state, steps, at, end, error } = shown;
  if (end) return html`<${Page} open=${open}><${End} ...${shown} go=${go} open=${open} /><//>`;
  if (!state) {
    return html`<${Page} open=${open}>
      <${Message} title=${error && reasonOf(error)} busy=${!error}>
        ${error && html`<button class="button" onClick=${() => go(wanted.step)}>${t("retry")}</button>`}
      <//>
    <//>`;
  }
  const onward = html`<button class="button primary onward" onClick=${() => go(steps[at + 1].name)}>
    ${shown.next_label}<${Icon} name="next" />
  </button>`;
  return html`
    <${SetPosition} key=${shown.visit} game=${shown.board} first=${state} onward=${onward}
      judge=${async (moves) => (await ask(steps[at].name, moves)).state}
      title=${steps[at].title} detail="${at + 1}/${steps.length - 1}" open=${open}>
      <nav class="lesson-steps">${steps.map(({ name, title }, place) => html`
        <button class=${classes(place <= at && "reached")} aria-label=${title} title=${title}
          aria-current=${place === at && "step"} onClick=${() => go(name)} />`)}
      </nav>
    <//>`;
}
