// The player's matches, and new ones against the computer.
import { get, send } from "./api.js";
import { askWriteAccess, haptics, inSight, onSightChange } from "./bridge.js";
import { Icon, Sheet, Thinking } from "./controls.js";
import { gameFile } from "./launch.js";
import { knownKeys } from "./newer_match.js";
import { classes, html, useEffect, useState } from "./ui.js";
import { reasonOf, signed, t } from "./words.js";

const REFRESH_MS = 10_000;

function useMatches() {
  const [home, setHome] = useState({});
  useEffect(() => {
    const refresh = () =>
      inSight() && get("home").then(setHome, (error) => setHome((old) => ({ ...old, error })));
    const timer = setInterval(refresh, REFRESH_MS);
    const listening = new AbortController();
    onSightChange(refresh, listening.signal);
    addEventListener("focus", refresh, { signal: listening.signal });
    refresh();
    return () => {
      clearInterval(timer);
      listening.abort();
    };
  }, []);
  for (const { key } of home.matches ?? []) knownKeys.add(key);
  return home;
}

function standing(match) {
  if (match.your_turn) return t("your_turn");
  if (match.status !== "finished") return t("waiting");
  const result = { won: t("won"), lost: t("lost"), drawn: t("drawn") }[match.result];
  return [result ?? t("match_over"), match.points && signed(match.points)].filter(Boolean).join(" ");
}

function MatchRow({ match, playable, open }) {
  const picture = playable ? gameFile(match.game, "cover.svg") : "static/icon.svg";
  return html`
    <li><button class="match-row" disabled=${!playable} onClick=${() => open(match.key)}>
      <img src=${picture} alt="" />
      <span class="match-names">
        <b>${match.others.map((name, at) => html`${at > 0 && ", "}<bdi>${name}</bdi>`)}</b>
        <span class="quiet">${match.title}${!playable && ` · ${t("chat_only")}`}</span>
      </span>
      <span class=${classes("tag", match.your_turn && "now", match.result)}>${standing(match)}</span>
    </button></li>`;
}

function NewMatch({ name, game, open, onClose }) {
  const [words, setWords] = useState(game.options.map((option) => option.default));
  const [{ busy, error }, setProgress] = useState({});

  async function start() {
    setProgress({ busy: true });
    await askWriteAccess();
    send("matches", { game: name, words: words.filter(Boolean) })
      .then(({ key }) => open(key), (error) => setProgress({ error }));
  }

  function choose(at, word) {
    haptics.select();
    setWords(words.map((old, place) => (place === at ? word : old)));
  }

  return html`
    <${Sheet} title=${game.title} onClose=${onClose}>
      ${game.options.map((option, at) => html`
        <fieldset class="choice">
          <legend>${option.label}</legend>
          <div>${option.choices.map(([word, label]) => html`
            <label>
              <input class="unseen" type="radio" name=${at} checked=${words[at] === word}
                onChange=${() => choose(at, word)} />
              <span>${label}</span>
            </label>`)}
          </div>
        </fieldset>`)}
      <p class="quiet small">${t("friendly")}</p>
      ${error && html`<p class="error" role="alert">${reasonOf(error)}</p>`}
      <div class="buttons">
        <button class="button primary" disabled=${busy} onClick=${start}>${t("start")}</button>
      </div>
    <//>`;
}

export function Home({ games, open }) {
  const { matches, error } = useMatches();
  const [starting, setStarting] = useState(null);
  const list = (title, finished) => {
    const rows = matches?.filter((match) => (match.status === "finished") === finished) ?? [];
    return rows.length > 0 && html`
      <h2>${title}</h2>
      <ul class="match-list">${rows.map((match) => html`
        <${MatchRow} key=${match.key} match=${match} playable=${match.game in games} open=${open} />`)}
      </ul>`;
  };
  return html`
    <main class="home">
      <header><img src="static/icon.svg" alt="" width="36" height="36" /><h1>Dragonbowl</h1></header>
      ${error && html`<p class="error" role="status">${error.status ? error.message : t("reconnecting")}</p>`}
      ${!matches && !error && html`<${Thinking} />`}
      ${list(t("your_matches"), false)}
      ${(matches || error) && html`
        <h2>${t("play_computer")}</h2>
        <div class="covers">${Object.entries(games).map(([name, game]) => html`
          <button class="cover" onClick=${() => setStarting(name)}>
            <img src=${gameFile(name, "cover.svg")} alt="" />
            <b>${game.title}<${Icon} name="next" /></b>
            <span>${game.words.tagline}</span>
          </button>`)}
        </div>
        <p class="quiet small">${t("play_friends")}</p>`}
      ${list(t("finished_matches"), true)}
      ${starting && html`<${NewMatch} name=${starting} game=${games[starting]} open=${open}
        onClose=${() => setStarting(null)} />`}
    </main>`;
}
