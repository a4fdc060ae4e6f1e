// The text field, the reply that is being written, and the command menu.
import { $, el, redraw } from "./dom.js";

const [input, menu, opener] = [$("#text"), $("#menu"), $("#open-menu")];

export class Composer {
  commands = [];
  replyTo = null;
  placeholder = "";

  constructor(say) {
    this.say = say;
    $("#composer").onsubmit = (event) => {
      event.preventDefault();
      if (input.value.trim()) this.send(input.value);
    };
    $("#replying button").onclick = () => this.reply(null);
    input.oninput = () => this.showMenu(/^\/\w*$/.test(input.value) ? input.value : null);
    opener.onclick = () => this.showMenu(menu.hidden ? "/" : null);
    $("main").addEventListener("click", () => this.showMenu(null));
    $("footer").onkeydown = (event) => this.onKey(event);
  }

  show(commands, placeholder, app) {
    Object.assign(this, { commands, placeholder });
    // As in Telegram, an app's button takes the place of the commands' one.
    Object.assign($("#open-app"), { hidden: !app, textContent: app?.text ?? "" });
    opener.hidden = Boolean(app) || !commands.length;
    input.placeholder = this.replyTo?.placeholder ?? placeholder;
  }

  reset() {
    this.reply(null);
    this.showMenu(null);
  }

  reply(message) {
    this.replyTo = message;
    $("#replying").hidden = !message;
    input.placeholder = message?.placeholder ?? this.placeholder;
    if (!message) return;
    $("#replying b").textContent = `Reply to ${message.sender.name}`;
    $("#replying span").textContent = message.text;
    input.focus();
  }

  async send(text) {
    const replyTo = this.replyTo?.key;
    input.value = "";
    this.reset();
    // Words that could not be sent go back in the field.
    if (!(await this.say(text, replyTo))) input.value ||= text;
  }

  showMenu(typed) {
    const fits = ({ command }) => typed && `/${command}`.startsWith(typed.toLowerCase());
    const commands = this.commands.filter(fits);
    redraw(menu, commands, () =>
      commands.map(({ command, description }) => {
        const onclick = () => this.send(`/${command}`);
        return el("button", { role: "menuitem", onclick }, `/${command}`, el("small", {}, description));
      }),
    );
    menu.hidden = !commands.length;
    opener.ariaExpanded = String(!menu.hidden);
  }

  onKey(event) {
    if (event.key === "Escape") {
      this.reset();
      input.focus();
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || menu.hidden) return;
    event.preventDefault();
    const stops = [input, ...menu.children];
    const at = Math.max(stops.indexOf(document.activeElement), 0);
    stops.at((at + step) % stops.length).focus();
  }
}
