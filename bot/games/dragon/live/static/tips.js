// Over the arena: the goal in the first round, what a card move does when it first appears,
// and the reason for a hint.
import { classes, html, useEffect } from "../../ui.js";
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

/** At the far side, unless the hinted move is there. */
function Reason({ hinted: { verb, start, end, reason }, position, seat }) {
  const farRank = seat === position.south ? /[89]/ : /[12]/;
  const inTheWay = verb === "take" || farRank.test([start, end].join());
  return html`<div class="tips" role="status"><p class=${classes(!inTheWay && "far")}>${reason}</p></div>`;
}

export function Tips({ view: { position, seat, can }, choosing }) {
  if (choosing.hinted) return html`<${Reason} hinted=${choosing.hinted} position=${position} seat=${seat} />`;
  // Only for someone who is playing a match, and never in the way of a dragon that they tapped.
  if (!can?.quit) return null;
  const fresh = EXPLAINED.filter((verb) => choosing.withVerb(verb).length && !explained.includes(verb));
  return html`<div class="tips" role="note" hidden=${Boolean(position.arena[choosing.square])}>
    ${position.round === 1 && html`<p class="goal"><b>${t("how_to_win")}</b> ${goalOf(position)}</p>`}
    ${fresh.map((verb) => html`<${MoveTip} key=${verb} verb=${verb} />`)}
  </div>`;
}
