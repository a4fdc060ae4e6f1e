// Runs before the rest of the page has loaded, so that the first requests overlap with it.
import { insist, matchPath } from "./api.js";
import { initData } from "./bridge.js";

const query = new URLSearchParams(location.search);
const loadedGames = new Map();

/** In place of a match's key. */
export const LESSON = "learn";
export const PUZZLES = { daily: "puzzle", another: "puzzles" };
export const isPuzzle = (key) => Object.values(PUZZLES).includes(key);

export const reviewKey = (matchKey) => `review-${matchKey}`;

/** The match whose review a key names, and the move of any turning point to open at. */
export function reviewIn(key) {
  const [, move, matchKey] = key.match(/^review(\d*)-(.+)$/) ?? [];
  return matchKey && { matchKey, move: Number(move) };
}

export const firstKey = query.get("match") ?? query.get("tgWebAppStartParam") ??
  new URLSearchParams(initData).get("start_param") ?? "";

/** The language, the words, and the games that have a live board. */
export const page = insist("page", () => document.body.classList.add("unreachable"));

export const gameFile = (game, file) => new URL(`games/${game}/${file}`, import.meta.url).href;

function link(rel, href) {
  return new Promise((onload, onerror) => {
    const element = Object.assign(document.createElement("link"), { rel, href, onload, onerror });
    document.head.append(element);
  });
}

/** Asks for all its files at once, where imports would find them one round trip at a time. */
async function loadGame(name) {
  const game = (await page).games[name];
  if (!game) return null;
  for (const file of game.scripts) link("modulepreload", gameFile(name, file)).catch(() => {});
  const styles = game.styles.map((file) => link("stylesheet", gameFile(name, file)));
  const [module] = await Promise.all([import(gameFile(name, "board.js")), ...styles]);
  return { ...game, ...module };
}

let menuStyles;

/** A screen of `menus/`, which a board never waits for. */
export async function loadMenu(file) {
  menuStyles ??= link("stylesheet", new URL("menus/menus.css", import.meta.url).href);
  const [module] = await Promise.all([import(`./menus/${file}`), menuStyles]);
  return module;
}

// `Menu` asks again, and tells of a failure.
if (!firstKey) loadMenu("home.js").catch(() => {});

export function openGame(name) {
  if (!loadedGames.has(name)) loadedGames.set(name, loadGame(name));
  return loadedGames.get(name);
}

async function fetchMatch(key, onFailure) {
  const state = await insist(matchPath(key), onFailure);
  return { state, game: await openGame(state.view.game) };
}

const opensMatch = firstKey && firstKey !== LESSON && !isPuzzle(firstKey) && !reviewIn(firstKey);
let early = opensMatch ? fetchMatch(firstKey).catch((error) => ({ error })) : null;

/** Gives a match's `state` and its `game` (null without a live board), or an `error`. */
export function openMatch(key, onFailure) {
  const opening = early ?? fetchMatch(key, onFailure).catch((error) => ({ error }));
  early = null;
  return opening;
}
