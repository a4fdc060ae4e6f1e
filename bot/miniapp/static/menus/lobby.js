// A match that has not begun: who waits for whom, and what this viewer can do about it.
import { matchPath, newLuck, send } from "../api.js";
import { haptics } from "../bridge.js";
import { Icon, Thinking, useToast } from "../controls.js";
import { gameFile } from "../launch.js";
import { classes, html, useEffect, useState } from "../ui.js";
import { reasonOf, t } from "../words.js";
import { Awaited, Choice, Searches, sitDown, usePolled } from "./parts.js";
import { ShareButton } from "./share.js";

const sendLuck = (path, body) => send(path, { ...body, luck: newLuck() });

function Link({ link, say }) {
  async function copy({ currentTarget }) {
    getSelection().selectAllChildren(currentTarget.firstChild);
    // Some of Telegram's clients allow only the older way.
    const copied = document.execCommand("copy") ||
      await navigator.clipboard?.writeText(link).then(() => true, () => false);
    if (copied) say(t("copied"));
  }
  return html`<button class="link" title=${t("copy")} onClick=${copy}>
    <span>${link}</span><${Icon} name="copy" />
  </button>`;
}

export function Lobby({ matchKey, version, view, drawable, open }) {
  const { answer: lobby, error } = usePolled(matchPath(matchKey, "/lobby"), version);
  const [toast, say] = useToast();
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    if (lobby?.next) open(lobby.next);
  }, [lobby?.next]);
  useEffect(() => {
    if (lobby?.can.ready) haptics.notify("warning");
  }, [lobby?.can.ready]);
  if (!lobby) return html`<div class="message"><${Awaited} error=${error} /></div>`;

  const complain = (refusal) => say(reasonOf(refusal));
  async function act(call, body, ask = sendLuck) {
    setBusy(true);
    try {
      const { key } = await ask(matchPath(matchKey, `/${call}`), body);
      if (call === "leave") open("");
      else if (key !== matchKey) open(key);
    } catch (refusal) {
      complain(refusal);
    }
    setBusy(false);
  }
  const button = (kind, label, onClick) =>
    html`<button class=${classes("button", kind)} disabled=${busy} onClick=${onClick}>${label}</button>`;
  const seen = { commitment: lobby.commitment, quick: lobby.length.default === "quick" };
  const join = () => act("join", seen, view.private ? sitDown : sendLuck);

  const { can } = lobby;
  const waiting = view.status === "lobby";
  return html`
    <div class="lobby menu">
      <img class=${classes(waiting && "calling")} alt=""
        src=${drawable ? gameFile(view.game, "cover.svg") : "static/icon.svg"} />
      <h1 role="status">${lobby.title}</h1>
      <p class="quiet">${lobby.terms}</p>
      ${waiting && html`<ul class="chips">
        ${view.seats.map(({ name }) => html`<li><bdi>${name}</bdi></li>`)}
        <li><${Thinking} /></li>
      </ul>`}
      ${lobby.notes.map((note) => html`<p class="small">${note}</p>`)}
      ${lobby.link && html`<${Link} link=${lobby.link} say=${say} />`}
      ${can.length && html`<${Choice} ...${lobby.length} chosen=${lobby.length.default}
        onChoose=${(word) => act("length", { quick: word === "quick" })} />`}
      <div class="buttons">
        ${can.leave && button("", lobby.leave, () => act("leave"))}
        ${lobby.link && html`<${ShareButton} matchKey=${matchKey} kind="primary" />`}
        ${can.join && button("primary", t("accept"), join)}
        ${can.start && button("primary", t("start"), () => act("start"))}
        ${can.ready && button("primary", t("ready"), () => act("ready"))}
        ${!waiting && button("primary", t("home"), () => open(""))}
      </div>
      <${Searches} searches=${lobby.searches} open=${open} onError=${complain} />
      ${waiting && html`<details class="quiet small">
        <summary>${t("commitment")}</summary><code>${lobby.commitment}</code>
      </details>`}
      ${toast}
    </div>`;
}
