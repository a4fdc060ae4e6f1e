// The list of messages. It follows the newest one, unless the reader has scrolled up.
import { $ } from "./dom.js";
import { MessageView } from "./message.js";

const NEAR = 40;
const [scroller, log, toBottom] = [$("#scroller"), $("#log"), $("#to-bottom")];
const views = new Map();
let shownChat = null;
let following = true;
let lastTop = 0;

export function showMessages(chatId, messages, looks, actions) {
  if (chatId !== shownChat) following = true;
  shownChat = chatId;
  const wanted = new Map(messages.map((m) => [`${chatId} ${m.key} ${m.date}`, m]));
  for (const [key, view] of views) {
    if (wanted.has(key)) continue;
    view.node.remove();
    views.delete(key);
  }
  let next = log.firstChild;
  for (const [key, message] of wanted) {
    if (!views.has(key)) {
      views.set(key, new MessageView(actions));
      // An ephemeral message answers this player's own tap, so they want to see it.
      if (message.receiver) following = true;
    }
    const view = views.get(key);
    view.show(message, looks(message));
    if (view.node === next) next = next.nextSibling;
    else log.insertBefore(view.node, next);
  }
  keepUp();
}

export function follow() {
  following = true;
  keepUp();
}

function keepUp() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
  toBottom.hidden = following;
}

scroller.onscroll = () => {
  const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
  // A message that grows also leaves more below; only a move upward means "stop following".
  following = below < NEAR || (following && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
  toBottom.hidden = following;
};
toBottom.onclick = follow;
const sizes = new ResizeObserver(keepUp);
sizes.observe(scroller);
sizes.observe(log);
