// Over the arena: the goal in the first round, and what a card move does when it first appears.
import { html, useEffect } from "../../ui.js";
import { t } from "../../words.js";

export const EXPLAINED = ["claim", "call"];
const STORED_AS = "dragonbowl.explained";
let explained = [];

// In a frame, storage may be forbidden. Each tip then shows once until the page closes.
try {
  explained = localStorage.getItem(STORED_AS)?.split(" ") ?? [];
} catch { /* see above */ }

function noteExplained(verb) {
  explained = [...explained, verb];
  try {
    localStorage.setItem(STORED_AS, explained.join(" "));
  } catch { /* see above */ }
}

export const goalOf = (position) => (position.has_seals ? t("goal") : t("classic_goal"));

function MoveTip({ verb }) {
  useEffect(() => () => noteExplained(verb), []);
  return html`<p><b>${t(verb)}</b> ${t(`about_${verb}`)}</p>`;
}

export function Tips({ view: { position, can }, choosing }) {
  // Only for someone who is playing a match, and never in the way of a dragon that they tapped.
  if (!can?.quit) return null;
  const fresh = EXPLAINED.filter((verb) => choosing.withVerb(verb).length && !explained.includes(verb));
  return html`<div class="tips" role="note" hidden=${Boolean(position.arena[choosing.square])}>
    ${position.round === 1 && html`<p class="goal"><b>${t("how_to_win")}</b> ${goalOf(position)}</p>`}
    ${fresh.map((verb) => html`<${MoveTip} key=${verb} verb=${verb} />`)}
  </div>`;
}
