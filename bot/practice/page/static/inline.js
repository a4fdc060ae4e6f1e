// Inline mode: the results above the text field, and choosing a chat to share with.
import { post } from "./connection.js";
import { $, el } from "./dom.js";

const PAUSE_MS = 250;
const [input, list, chooser] = [$("#text"), $("#results"), $("#chooser")];

/** Settles with "group" or "private", or with "" if the player backs out. */
export function chooseChat() {
  chooser.returnValue = "";
  chooser.showModal();
  return new Promise((resolve) => (chooser.onclose = () => resolve(chooser.returnValue)));
}

export class InlineResults {
  asked = 0;

  /** `place` gives the `user`, the `chat` and the `bot`'s name as they are now. */
  constructor(place, { open, sent }) {
    Object.assign(this, { place, open, sent });
    input.addEventListener("input", () => this.look());
    $("#composer").addEventListener("submit", () => this.hide());
    $("footer").addEventListener("keydown", ({ key }) => key === "Escape" && this.hide());
  }

  type(query) {
    input.value = `@${this.place().bot} ${query}`;
    input.focus();
    this.look();
  }

  hide() {
    this.asked++;
    list.hidden = true;
  }

  async look() {
    this.hide();
    const [asked, { user, chat, bot }] = [this.asked, this.place()];
    const [, name, text] = input.value.match(/^@(\w+) ?(.*)$/) ?? [];
    // Telegram's apps wait for the space too, but complete the name for you.
    if (!name || ![bot, "bot"].includes(name.toLowerCase())) return;
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    const answer = asked === this.asked && (await post("query", { user, chat, text }));
    if (answer && asked === this.asked) this.show(user, answer);
  }

  show(user, { button, results }) {
    const ending = (action) => () => {
      input.value = "";
      this.hide();
      action();
    };
    // Photos alone are a gallery, with no titles.
    list.classList.toggle("gallery", results.every((result) => result.file));
    const offers = results.map(({ title, description, file }, place) => {
      const onclick = ending(() => post("choose", { user, place }).then(this.sent));
      return el(
        "button",
        { ariaLabel: title, onclick },
        file && el("img", { src: `files/${file}`, alt: "" }),
        el("span", {}, title, el("small", {}, description)),
      );
    });
    const onclick = ending(() => this.open(button.url));
    const above = button ? [el("button", { className: "above", onclick }, button.text)] : [];
    list.replaceChildren(...above, ...offers);
    list.hidden = !list.children.length;
  }
}
