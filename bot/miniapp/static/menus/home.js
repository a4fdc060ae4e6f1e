// The first screen: the player's matches, and every way into a new one.
import { Icon, Thinking, useToast } from "../controls.js";
import { gameFile, PUZZLES } from "../launch.js";
import { knownKeys } from "../newer_match.js";
import { classes, html, useState } from "../ui.js";
import { reasonOf, signed, t } from "../words.js";
import { NewMatch } from "./new_match.js";
import { Row, Searches, usePolled } from "./parts.js";
import { Record } from "./record.js";
import { Rules } from "./rules.js";

function standing(match) {
  if (match.your_turn) return t("your_turn");
  if (match.awaits_you) return t("your_answer");
  if (match.status !== "finished") return t("waiting");
  const result = { won: t("won"), lost: t("lost"), drawn: t("drawn") }[match.result];
  return [result ?? t("match_over"), match.points && signed(match.points)].filter(Boolean).join(" ");
}

function Matches({ title, matches, games, open }) {
  return matches.length > 0 && html`
    <h2>${title}</h2>
    <ul class="rows">${matches.map((match) => {
      const playable = match.game in games;
      const names = match.others.map((name, at) => html`${at > 0 && ", "}<bdi>${name}</bdi>`);
      return html`
        <${Row} key=${match.key} disabled=${!playable} onClick=${() => open(match.key)}
          picture=${playable ? gameFile(match.game, "cover.svg") : "static/icon.svg"}
          title=${names.length ? names : match.lobby}
          detail=${playable ? match.title : `${match.title} · ${t("chat_only")}`}>
          <span class=${classes("tag", (match.your_turn || match.awaits_you) && "now", match.result)}>
            ${standing(match)}
          </span>
        <//>`;
    })}</ul>`;
}

/** A game that two can play from anywhere has all three ways in. */
function GameCard({ name, game, duel, choose }) {
  const ways = { computer: t("computer"), ...(duel && { friend: t("friend"), find: t("find") }) };
  return html`
    <section class=${classes("game-card", duel && "duel-card")} aria-label=${game.title}>
      <img src=${gameFile(name, "cover.svg")} alt="" />
      <div><h2>${game.title}</h2><p>${game.words.tagline}</p></div>
      <div class="ways">${Object.entries(ways).map(([way, label]) => html`
        <button onClick=${() => choose({ way, name })}><${Icon} name=${way} />${label}</button>`)}
      </div>
    </section>`;
}

const Tile = ({ icon, title, detail, ...rest }) =>
  html`<button ...${rest}><${Icon} name=${icon} /><b>${title}</b><span>${detail}</span></button>`;

export function Home({ games, open }) {
  const { answer, error } = usePolled("home");
  const [sheet, setSheet] = useState({});
  const [toast, say] = useToast();
  const { matches = [], duels = {}, levels = {}, searches = [], puzzle, rating } = answer ?? {};
  for (const { key } of matches) knownKeys.add(key);

  const closeSheet = () => setSheet({});
  const over = matches.filter((match) => match.status === "finished");
  const names = Object.keys(games).sort((one, other) => (other in duels) - (one in duels));
  return html`
    <main class="home">
      <header>
        <img src="static/icon.svg" alt="" width="32" height="32" /><h1>Dragonbowl</h1>
        ${answer && html`<button class="rating" aria-label="${t("your_record")}: ${rating}"
          onClick=${() => setSheet({ record: true })}><${Icon} name="chart" />${rating}</button>`}
      </header>
      ${error && html`<p class="error" role="status">${error.status ? error.message : t("reconnecting")}</p>`}
      ${!answer && !error ? html`<${Thinking} />` : html`
        <${Matches} title=${t("your_matches")} games=${games} open=${open}
          matches=${matches.filter((match) => !over.includes(match))} />
        ${names.map((name) => html`
          <${GameCard} name=${name} game=${games[name]} duel=${duels[name]} choose=${setSheet} />`)}
        <div class="tiles">
          ${puzzle && html`<${Tile} icon="puzzle" title=${puzzle.title} detail=${puzzle.detail}
            class=${classes("wide", matches.length && !puzzle.done && "suggested")}
            onClick=${() => open(PUZZLES.daily)} />`}
          <${Tile} icon="learn" title=${t("learn")} detail=${t("learn_detail")}
            class=${classes(!matches.length && "suggested")} onClick=${() => open("learn")} />
          <${Tile} icon="book" title=${t("rules")} detail=${t("rules_detail")}
            onClick=${() => setSheet({ rules: true })} />
        </div>
        <${Searches} searches=${searches} open=${open} onError=${(refusal) => say(reasonOf(refusal))} />
        <${Matches} title=${t("finished_matches")} matches=${over} games=${games} open=${open} />`}
      ${toast}
      ${sheet.way && html`<${NewMatch} ...${sheet} game=${games[sheet.name]} duel=${duels[sheet.name]}
        progress=${levels[sheet.name]} searches=${searches} open=${open} onClose=${closeSheet} />`}
      ${sheet.rules && html`<${Rules} names=${names} games=${games} onClose=${closeSheet} />`}
      ${sheet.record && html`<${Record} onClose=${closeSheet} />`}
    </main>`;
}
