// Playing on from a turning point against the computer. The server keeps nothing of it.
import { matchPath, send } from "../api.js";
import { Icon, Message, useBackButton } from "../controls.js";
import { Header } from "../match.js";
import { html, useEffect, useLayoutEffect, useState } from "../ui.js";
import { reasonOf, t } from "../words.js";
import { SetPosition } from "./set_position.js";

function Ways({ back, again }) {
  return html`<nav class="retry-ways">
    <button class="button" onClick=${back}><${Icon} name="previous" />${t("review")}</button>
    <button class="button" onClick=${again}><${Icon} name="again" />${t("start_over")}</button>
  </nav>`;
}

/** Each has its own `past`, so that a late answer cannot reach the next. */
function Attempt({ first, ask, keep, game, back, again, open }) {
  const [past, setPast] = useState(first.past);
  useLayoutEffect(() => keep(past), [past]);
  // After the position's own, so that it is the one that counts.
  useBackButton(back);

  async function judge(moves) {
    const state = await ask({ past, move: moves.at(-1) });
    setPast(state.past);
    return state;
  }

  return html`<${SetPosition} game=${game} first=${first} judge=${judge} title=${t("retry_here")} open=${open}
    onward=${html`<button class="button primary onward" onClick=${back}>${t("review")}</button>`}>
    <${Ways} back=${back} again=${again} />
  <//>`;
}

/** Goes on from `past`, which is empty at the turning point, and gives each new one to `keep`. */
export function Retry({ matchKey, game, moment, past, keep, back, open }) {
  const [{ first, error, visit = 0 }, setStart] = useState({});
  const ask = (body) => send(matchPath(matchKey, "/retry"), { moment: moment.move, ...body });
  const start = (past) => ask({ past }).then((first) => setStart({ first, visit: visit + 1 }), (error) => setStart({ error, visit }));
  const again = () => start("");
  useEffect(() => {
    start(past);
  }, []);

  if (first) {
    return html`<${Attempt} key=${visit} first=${first} game=${game} back=${back} again=${again} open=${open}
      ask=${ask} keep=${keep} />`;
  }
  return html`<main class="match">
    <${Header} open=${open} title=${t("retry_here")} />
    <${Ways} back=${back} again=${again} />
    <${Message} title=${error && reasonOf(error)} busy=${!error} />
  </main>`;
}
