// What home, its sheets and a lobby share.
import { get, newLuck, send } from "../api.js";
import { askWriteAccess, haptics, inSight, onSightChange } from "../bridge.js";
import { Thinking } from "../controls.js";
import { gameFile } from "../launch.js";
import { html, useEffect, useState } from "../ui.js";
import { reasonOf, t } from "../words.js";

const REFRESH_MS = 10_000;

/** The newest `answer`, and any `error` since. It asks again when `version` changes. */
export function useAnswer(path, version) {
  const [known, setKnown] = useState({});
  useEffect(() => {
    let wanted = true;
    get(path).then(
      (answer) => wanted && setKnown({ answer }),
      (error) => wanted && setKnown((old) => ({ ...old, error })),
    );
    return () => {
      wanted = false;
    };
  }, [path, version]);
  return known;
}

/** The same, kept fresh while the page is in sight. */
export function usePolled(path, version) {
  const [round, setRound] = useState(0);
  useEffect(() => {
    const refresh = () => inSight() && setRound((count) => count + 1);
    const timer = setInterval(refresh, REFRESH_MS);
    const listening = new AbortController();
    onSightChange(refresh, listening.signal);
    addEventListener("focus", refresh, { signal: listening.signal });
    return () => {
      clearInterval(timer);
      listening.abort();
    };
  }, []);
  return useAnswer(path, `${version} ${round}`);
}

export const Awaited = ({ error }) =>
  error ? html`<p class="error" role="alert">${reasonOf(error)}</p>` : html`<${Thinking} />`;

/** Takes a seat in a match that the private chat can carry on. Gives its `key`. */
export async function sitDown(path, body) {
  await askWriteAccess();
  return send(path, { ...body, luck: newLuck() });
}

export const Choice = ({ label, choices, chosen, beaten, onChoose }) =>
  html`<fieldset class="choice">
    <legend>${label}</legend>
    <div>${choices.map(([word, text]) => html`
      <label>
        <input class="unseen" type="radio" name=${label} checked=${chosen === word}
          onChange=${() => {
            haptics.select();
            onChoose(word);
          }} />
        <span>${text}</span>
        ${beaten?.includes(word) && html`<i role="img" aria-label=${t("beaten")}>🏅</i>`}
      </label>`)}
    </div>
  </fieldset>`;

export const Row = ({ picture, title, detail, children, ...rest }) =>
  html`<li><button class="row" ...${rest}>
    <img src=${picture} alt="" />
    <span class="row-text"><b>${title}</b><span class="quiet">${detail}</span></span>
    ${children}
  </button></li>`;

/** Strangers who wait for an opponent. A tap plays one of them. */
export function Searches({ searches, open, onError }) {
  const take = ({ game, words }) =>
    sitDown("searches", { game, words }).then(({ key }) => open(key), onError);
  return searches.length > 0 && html`
    <h2>${t("searches")}</h2>
    <ul class="rows">${searches.map((search) => html`
      <${Row} picture=${gameFile(search.game, "cover.svg")} title=${search.title}
        detail=${search.detail} onClick=${() => take(search)}>
        <span class="tag now">${t("play")}</span>
      <//>`)}
    </ul>`;
}
