// Who is playing, which chat is open, and what their actions do.
import { Composer } from "./composer.js";
import { post, stopWatching, watch } from "./connection.js";
import { $ } from "./dom.js";
import { InlineResults, chooseChat } from "./inline.js";
import { follow, showMessages } from "./log.js";
import { openSettings, showAlert, toast } from "./overlays.js";
import { openApp } from "./sheet.js";
import { TABS, colourOf, showPlayers, showTabs } from "./switches.js";

// Each browser tab has its own player, so two windows can sit side by side.
let viewer = Number(sessionStorage.viewer ?? 0);
let tab = sessionStorage.tab ?? "group";
let state = null;
let prompted = null;
const readUpTo = JSON.parse(localStorage.practiceRead ?? "{}");

let arrive;
const loaded = new Promise((resolve) => (arrive = resolve));
const composer = new Composer(say);
const place = () => ({ user: viewer, chat: state && chatId(), bot: state?.bot.username });
const inline = new InlineResults(place, { open, sent: follow });
const actions = {
  say,
  tap,
  open,
  openApp: (webApp) => openApp(me(), { webApp }, actions),
  switchInline: (query) => inChosenChat(() => inline.type(query)),
  share: (id) => inChosenChat(() => post("share", { ...place(), id })),
  reply: (message) => composer.reply(message),
};

const me = () => state.players.find((player) => player.id === viewer);
const chatId = () => (tab === "group" ? state.group.id : viewer);
const lastRead = (player, chat) => readUpTo[`${player} ${chat}`] ?? 0;

/** Just after a switch the state is still the last player's, so their secrets are left out. */
function visible(chat) {
  if (state.viewer === viewer) return state[chat].messages;
  return chat === "group" ? state.group.messages.filter((message) => !message.receiver) : [];
}

function unread(chat) {
  const since = lastRead(viewer, chat);
  return visible(chat).filter(({ date, sender }) => date > since && sender.id !== viewer).length;
}

function receive(next) {
  state = next;
  viewer = next.viewer;
  arrive();
  render();
}

function render() {
  if (!state) return;
  const messages = visible(tab);
  const latest = messages.at(-1);
  if (latest?.date > lastRead(viewer, tab)) {
    readUpTo[`${viewer} ${tab}`] = latest.date;
    localStorage.practiceRead = JSON.stringify(readUpTo);
  }
  const hasUnread = ({ id, latestPrivate }) => latestPrivate > lastRead(id, "private");
  const looks = ({ sender }) => ({
    own: sender.id === viewer,
    colour: colourOf(state.players, sender.id),
  });
  showTabs(tab, unread);
  showPlayers(state.players, viewer, hasUnread, (player) => go(player, tab));
  showWelcome(!latest);
  showMessages(chatId(), messages, looks, actions);
  const app = tab === "private" && state.menuButton.web_app ? state.menuButton : null;
  composer.show(state[tab].commands, `Message as ${me().name}`, app);
  if (latest?.forceReply && prompted !== latest.date) {
    prompted = latest.date;
    composer.reply(latest);
  }
}

function showWelcome(empty) {
  $("#welcome-group").hidden = !(empty && tab === "group");
  $("#welcome-private").hidden = !(empty && tab === "private" && state.viewer === viewer);
  $("#hint").hidden = empty || tab !== "group";
  $("#description").textContent = state.bot.description;
}

function go(player, chat) {
  if (player !== viewer) {
    toast("");
    watch(player, receive);
  }
  [viewer, tab, prompted] = [player, chat, null];
  Object.assign(sessionStorage, { viewer, tab });
  composer.reset();
  inline.hide();
  render();
}

async function say(text, replyTo) {
  await loaded;
  follow();
  return post("say", { user: viewer, chat: chatId(), text, replyTo });
}

async function tap(message, data) {
  const player = me();
  const reply = await post("tap", { user: viewer, chat: chatId(), key: message.key, data });
  if (!reply) return;
  const answer = reply.answer ?? { text: "The bot did not answer." };
  // An answer that comes after a switch of player says whose it is.
  const text = player.id === viewer ? answer.text : `To ${player.name}: ${answer.text}`;
  if (answer.text) (answer.show_alert ? showAlert : toast)(text);
  if (answer.url) open(answer.url, player.id);
}

async function inChosenChat(action) {
  const chat = await chooseChat();
  if (!chat) return null;
  go(viewer, chat);
  return action();
}

function open(url, player = viewer) {
  const address = URL.parse(url.startsWith("t.me/") ? `https://${url}` : url);
  if (!["http:", "https:"].includes(address?.protocol)) return toast("That link needs Telegram.");
  if (address.host !== "t.me") return window.open(address, "_blank", "noopener");
  // Links back to a message of the group have the form t.me/c/<group>/<message>.
  if (address.pathname.startsWith("/c/")) return go(player, "group");
  if (address.pathname === "/share/url") {
    const parts = ["url", "text"].map((name) => address.searchParams.get(name) ?? "");
    return inChosenChat(() => say(parts.join("\n")));
  }
  const toBot = address.pathname === `/${state.bot.username}`;
  if (!toBot || address.searchParams.has("startgroup")) return toast("That link needs Telegram.");
  if (address.searchParams.has("startapp")) return openApp(me(), { url }, actions);
  go(player, "private");
  if (address.search) post("follow", { user: player, url });
}

async function saveSettings(name, language, on) {
  if (await post("player", { user: viewer, name, language })) await post("ephemeral", { on });
}

for (const chat of TABS) $(`#tab-${chat}`).onclick = () => go(viewer, chat);
for (const chip of document.querySelectorAll("[data-say]")) {
  chip.onclick = () => say(chip.dataset.say);
}
$("#open-app").onclick = () => actions.openApp(state.menuButton.web_app.url);
$("#open-settings").onclick = () => loaded.then(() => openSettings(me(), state, saveSettings));
// A browser allows six connections to a server, so a hidden tab gives up its long poll.
document.onvisibilitychange = () => (document.hidden ? stopWatching() : watch(viewer, receive));
watch(viewer, receive);
