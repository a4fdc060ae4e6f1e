// Toasts and dialogs.
import { $, el } from "./dom.js";

let fading;

export function toast(text) {
  $("#toast").textContent = text;
  clearTimeout(fading);
  if (text) fading = setTimeout(toast, 3000 + 40 * text.length, "");
}

export function showAlert(text) {
  $("#alert-text").textContent = text;
  $("#alert").showModal();
}

export function enlarge(source) {
  $("#picture img").src = source;
  $("#picture").showModal();
}

export function openSettings(player, { languages, ephemeral }, save) {
  const options = Object.entries(languages).map(([value, name]) => el("option", { value }, name));
  $("#settings-title").textContent = player.admin ? "Settings (group admin)" : "Settings";
  $("#name").value = player.name;
  $("#language").replaceChildren(...options);
  $("#language").value = player.language in languages ? player.language : options[0].value;
  $("#ephemeral").checked = ephemeral;
  $("#settings form").onsubmit = async (event) => {
    event.preventDefault();
    await save($("#name").value, $("#language").value, $("#ephemeral").checked);
    $("#settings").close();
  };
  $("#settings").showModal();
}

$("#picture").onclick = () => $("#picture").close();
$("#settings [type=button]").onclick = () => $("#settings").close();
