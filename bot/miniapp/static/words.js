// The page's words, which the server has translated.
import { Refusal } from "./api.js";

let words = {};

export function setWords(...sets) {
  words = Object.assign({}, ...sets);
}

export function t(key, facts = {}) {
  return (words[key] ?? key).replace(/%\((\w+)\)[sd]|%%/g, (_, name) => (name ? facts[name] : "%"));
}

export const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));

export const reasonOf = (error) => (error instanceof Refusal && error.message) || t("not_sent");
