// A Mini App, in a sheet over the chat. It is spoken to as Telegram Web would speak to it.
import { post } from "./connection.js";
import { $, el } from "./dom.js";

const VERSION = "8.0";
const sheet = $("#sheet");
const dark = matchMedia("(prefers-color-scheme: dark)");
let frame = null;
let user = null;
let chat = null;

const theme = () =>
  dark.matches
    ? { bg_color: "#17212b", secondary_bg_color: "#0e1621", text_color: "#f5f5f5" }
    : { bg_color: "#ffffff", secondary_bg_color: "#efeff3", text_color: "#000000" };

function tell(eventType, eventData = {}) {
  frame?.contentWindow.postMessage(JSON.stringify({ eventType, eventData }), location.origin);
}

/**
 * `button` has a main app's `url`, or a `webApp` address. Either opens this server's app.
 * `actions` are the chat's, for what the app asks of it.
 */
export async function openApp(player, button, actions) {
  const launch = await post("launch", { user: player.id, ...button });
  if (!launch) return;
  const fragment = new URLSearchParams({
    tgWebAppData: launch.init_data,
    tgWebAppVersion: VERSION,
    tgWebAppPlatform: "weba",
    tgWebAppThemeParams: JSON.stringify(theme()),
  });
  user = player.id;
  chat = actions;
  frame?.remove();
  frame = el("iframe", { title: "Live board", src: `/app/?${launch.query}#${fragment}` });
  $("#sheet-title").textContent = `Dragonbowl · ${player.name}`;
  $("#sheet-back").hidden = true;
  sheet.append(frame);
  sheet.showModal();
}

async function askWriteAccess() {
  const allowed = confirm("Allow the bot to message you?");
  if (allowed) await post("allow", { user });
  tell("write_access_requested", { status: allowed ? "allowed" : "cancelled" });
}

async function sendPrepared(id) {
  if (!(await chat.share(id))) return tell("prepared_message_failed", { error: "USER_DECLINED" });
  tell("prepared_message_sent");
  sheet.close();
}

function openLink(path) {
  sheet.close();
  chat.open(`https://t.me${path}`);
}

addEventListener("message", ({ source, data }) => {
  if (source !== frame?.contentWindow) return;
  const { eventType, eventData } = JSON.parse(data);
  if (eventType === "web_app_close") sheet.close();
  if (eventType === "web_app_send_prepared_message") sendPrepared(eventData.id);
  if (eventType === "web_app_open_tg_link") openLink(eventData.path_full);
  if (eventType === "web_app_request_write_access") askWriteAccess();
  if (eventType === "web_app_setup_back_button") $("#sheet-back").hidden = !eventData.is_visible;
});
dark.onchange = () => tell("theme_changed", { theme_params: theme() });
$("#sheet-back").onclick = () => tell("back_button_pressed");
$("#sheet-close").onclick = () => sheet.close();
// Its socket ends with it, and the chat's panel catches up.
sheet.onclose = () => {
  frame.remove();
  frame = null;
};
