// Each game's guide: the chat's pages, one below another.
import { Sheet } from "../controls.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Awaited, Choice, useAnswer } from "./parts.js";

const TAGS = ["b", "i", "code"];

/** Telegram's markup, of which only emphasis is kept. */
function marked(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const inside = [...node.childNodes].map(marked);
  return TAGS.includes(node.localName) ? html`<${node.localName}>${inside}<//>` : inside;
}

function Guide({ name }) {
  const { answer, error } = useAnswer(`rules/${name}`);
  if (!answer) return html`<${Awaited} error=${error} />`;
  return answer.pages.map(({ title, text, picture }, at) => html`
    <details name="page" open=${at === 0}
      onToggle=${({ target }) => target.open && target.scrollIntoView({ block: "nearest" })}>
      <summary>${title}</summary>
      <img src=${`api/${picture}`} alt="" loading="lazy" />
      <p>${marked(new DOMParser().parseFromString(text, "text/html").body)}</p>
    </details>`);
}

export function Rules({ names, games, onClose }) {
  const [name, setName] = useState(names[0]);
  return html`
    <${Sheet} title=${t("rules")} kind="menu rules" onClose=${onClose}>
      <${Choice} label=${t("which_game")} choices=${names.map((each) => [each, games[each].title])}
        chosen=${name} onChoose=${setName} />
      <div><${Guide} key=${name} name=${name} /></div>
    <//>`;
}
