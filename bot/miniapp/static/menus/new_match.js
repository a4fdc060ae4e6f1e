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

export function NewMatch({ way, name, game, duel, searches, open, onClose }) {
  const { path, title, note, action } = ways()[way];
  const options = way === "computer" ? game.options : duel[way];
  const [words, setWords] = useState(options.map((option) => option.default));
  const [{ busy, error }, setProgress] = useState({});
  const fail = (error) => setProgress({ error });

  function start() {
    setProgress({ busy: true });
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
