// Choosing the terms of a match against the computer, a friend or a stranger.
import { Sheet } from "../controls.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Awaited, Choice, Searches, sitDown } from "./parts.js";

const ways = () => ({
  computer: { path: "matches", title: t("play_computer"), note: t("friendly"), action: t("start") },
  friend: { path: "invitations", title: t("play_friend"), note: t("rated"), action: t("invite") },
  find: { path: "searches", title: t("find"), note: t("rated"), action: t("search") },
});

/** The choice of a level marks those beaten, and starts at the next, or at the top once that is beaten. */
function withProgress(option, { beaten = [], next } = {}) {
  const level = next ?? beaten.at(-1);
  return option.choices.some(([word]) => word === level) ? { ...option, beaten, default: level } : option;
}

export function NewMatch({ way, name, game, duel, progress, searches, open, onClose }) {
  const { path, title, note, action } = ways()[way];
  const options = way === "computer" ? game.options.map((option) => withProgress(option, progress)) : duel[way];
  const [words, setWords] = useState(options.map((option) => option.default));
  const [{ busy, error }, setRequest] = useState({});
  const fail = (error) => setRequest({ error });

  function start() {
    setRequest({ busy: true });
    sitDown(path, { game: name, words: words.filter(Boolean) }).then(({ key }) => open(key), fail);
  }

  return html`
    <${Sheet} title=${title} kind="menu" onClose=${onClose}>
      ${options.map((option, at) => html`
        <${Choice} ...${option} chosen=${words[at]}
          onChoose=${(word) => setWords(words.map((old, place) => (place === at ? word : old)))} />`)}
      <p class="quiet small">${note}</p>
      ${error && html`<${Awaited} error=${error} />`}
      <div class="buttons">
        <button class="button primary" disabled=${busy} onClick=${start}>${action}</button>
      </div>
      ${way === "find" && html`<${Searches} searches=${searches} open=${open} onError=${fail} />`}
    <//>`;
}
