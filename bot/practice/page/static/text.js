// A message's text with its entities. Their offsets are UTF-16 units, as JavaScript's are.
import { el } from "./dom.js";

const STYLES = {
  bold: ["b"],
  italic: ["i"],
  underline: ["u"],
  strikethrough: ["s"],
  code: ["code"],
  pre: ["pre"],
  blockquote: ["blockquote"],
  expandable_blockquote: ["blockquote", { className: "expandable", tabIndex: 0 }],
  spoiler: ["span", { className: "spoiler", tabIndex: 0 }],
  mention: ["span", { className: "mention" }],
  text_mention: ["span", { className: "mention" }],
};

export function formatted(text, entities, actions) {
  const waiting = [...entities];
  function between(at, end) {
    const nodes = [];
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const start = Math.max(entity.offset, at);
      const stop = Math.max(start, Math.min(entity.offset + entity.length, end));
      const node = wrapper(entity, text.slice(start, stop), actions);
      const words = between(start, stop);
      node.append(...(entity.date_time_format ? [localTime(entity)] : words));
      nodes.push(text.slice(at, start), node);
      // A block ends its own line, so the line break after it must not add an empty one.
      at = stop + Number(stop < end && text[stop] === "\n" && node.matches("blockquote, pre"));
    }
    return [...nodes, text.slice(at, end)];
  }
  return between(0, text.length);
}

// In the reader's own zone, as Telegram shows it. A relative time is given as a time of day.
function localTime({ unix_time: seconds, date_time_format: format }) {
  const part = (letters, style) => (letters.test(format) ? style : undefined);
  return new Date(seconds * 1000).toLocaleString([], {
    weekday: part(/w/i, "short"),
    day: part(/d/i, "numeric"),
    month: part(/D/, "long") ?? part(/d/, "numeric"),
    hour: part(/[tr]/i, "numeric"),
    minute: part(/[tr]/i, "2-digit"),
    second: part(/T/, "2-digit"),
  });
}

function wrapper(entity, words, actions) {
  if (entity.type === "bot_command") return link(() => actions.say(words));
  if (entity.type === "url") return link(() => actions.open(words), words);
  if (entity.type === "text_link") return link(() => actions.open(entity.url), entity.url);
  return el(...(STYLES[entity.type] ?? ["span"]));
}

function link(act, title = "") {
  function onclick(event) {
    event.preventDefault();
    act();
  }
  return el("a", { href: "#", title, onclick });
}
