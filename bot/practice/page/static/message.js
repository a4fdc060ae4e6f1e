// One message on screen. An edit changes its parts in place.
import { el, icon, redraw } from "./dom.js";
import { enlarge } from "./overlays.js";
import { formatted } from "./text.js";

const REPLY = "M9 5 3 11l6 6M3 11h11a7 7 0 0 1 7 7v1";
const DOWNLOAD = "M12 4v12m-5-5 5 5 5-5M6 20h12";
const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });

export class MessageView {
  constructor(actions) {
    this.actions = actions;
    this.head = el("div");
    this.image = el("img", { alt: "Picture" });
    this.photo = el("button", { className: "photo", ariaLabel: "Enlarge picture" }, this.image);
    this.photo.onclick = () => enlarge(this.image.src);
    this.body = el("div");
    this.keyboard = el("div", { className: "keyboard" });
    const bubble = el("div", { className: "bubble" }, this.head, this.photo, this.body);
    this.node = el("article", {}, bubble, this.keyboard);
  }

  show(message, { own, colour }) {
    const { file, sender, keyboard, receiver, quote } = message;
    const photo = file?.kind === "photo";
    const wide = photo || keyboard.length;
    const classes = [colour, own && "own", wide && "wide", receiver && "ephemeral"];
    this.message = message;
    this.node.className = classes.filter(Boolean).join(" ");
    this.node.ariaLabel = `Message from ${sender.name}`;

    redraw(this.head, [sender, own, quote], () => [
      !own && senderLine(message),
      message.via && el("small", { className: "sender" }, `via @${message.via}`),
      quote && el("div", { className: "quote" }, el("b", {}, quote.name), el("span", {}, quote.text)),
    ]);
    this.photo.hidden = !photo;
    const [first, last] = message.above ? [this.body, this.photo] : [this.photo, this.body];
    if (first.nextSibling !== last) first.after(last);
    // The same <img> goes on showing the old picture until the new one has loaded.
    if (photo && this.image.getAttribute("src") !== `files/${file.id}`) {
      Object.assign(this.image, { src: `files/${file.id}`, width: file.width, height: file.height });
    }
    redraw(this.body, message.edits, () => [
      file && !photo && documentLink(file),
      el("div", { className: "text" }, ...formatted(message.text, message.entities, this.actions)),
      this.meta(message),
    ]);
    this.showKeyboard(keyboard);
  }

  meta({ date, edits, receiver }) {
    const onclick = () => this.actions.reply(this.message);
    return el(
      "span",
      { className: "meta" },
      edits && "edited ",
      el("time", {}, clock.format(date * 1000)),
      !receiver && el("button", { ariaLabel: "Reply", title: "Reply", onclick }, icon(REPLY)),
    );
  }

  showKeyboard(rows) {
    const buttons = () => [...this.keyboard.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement);
    redraw(this.keyboard, rows, () =>
      rows.map((row) => el("div", {}, ...row.map((button) => this.button(button)))),
    );
    if (focused >= 0) (buttons()[focused] ?? buttons()[0])?.focus({ preventScroll: true });
  }

  button({ text, data, url, style, web_app: webApp, switch_inline_query: query }) {
    const node = el("button", { className: data ? "" : "link", title: text }, text);
    if (["primary", "success", "danger"].includes(style)) node.classList.add(style);
    let unanswered = 0;
    node.onclick = async () => {
      if (webApp) return this.actions.openApp(webApp);
      if (url) return this.actions.open(url);
      if (query !== null) return this.actions.switchInline(query);
      node.ariaBusy = String(++unanswered > 0);
      await this.actions.tap(this.message, data);
      node.ariaBusy = String(--unanswered > 0);
    };
    return node;
  }
}

function senderLine({ sender, receiver }) {
  const mark = receiver && el("span", { className: "only-you" }, "Only you can see this");
  return el("div", { className: "sender" }, el("bdi", {}, sender.name), mark);
}

function documentLink({ id, name, size }) {
  const amount = size < 1000 ? `${size} bytes` : `${(size / 1000).toFixed(1)} kB`;
  return el(
    "a",
    { className: "document", href: `files/${id}`, download: name },
    el("span", { className: "icon filled" }, icon(DOWNLOAD)),
    el("span", {}, name, el("small", {}, amount)),
  );
}
