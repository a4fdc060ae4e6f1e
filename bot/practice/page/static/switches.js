// The chat tabs and the row of players, with their unread marks.
import { $, el, redraw } from "./dom.js";

export const TABS = ["group", "private"];
const COLOURS = 4;

export function colourOf(players, id) {
  const seat = players.findIndex((player) => player.id === id);
  return `colour-${seat < 0 ? "bot" : seat % COLOURS}`;
}

export function showTabs(current, unread) {
  $("main").setAttribute("aria-labelledby", `tab-${current}`);
  for (const tab of TABS) {
    const [badge, count] = [$(`#tab-${tab} .badge`), unread(tab)];
    $(`#tab-${tab}`).ariaSelected = String(tab === current);
    Object.assign(badge, { hidden: !count, textContent: count, ariaLabel: `${count} unread` });
  }
}

export function showPlayers(players, viewer, hasUnread, choose) {
  const row = $("#players");
  const looks = players.map(({ id, name, language }) => [id, name, language]);
  redraw(row, looks, () => players.map((player) => seat(player, players, choose)));
  players.forEach((player, index) => {
    const [label, unread] = [row.children[index], hasUnread(player)];
    label.classList.toggle("unread", unread);
    label.control.checked = player.id === viewer;
    label.control.title = unread ? "Has unread private messages" : "";
  });
}

function seat({ id, name, language, admin }, players, choose) {
  const onchange = () => choose(id);
  return el(
    "label",
    { className: colourOf(players, id) },
    el("input", { type: "radio", name: "player", ariaLabel: name, onchange }),
    el("span", { className: "avatar", ariaHidden: "true" }, [...name][0]),
    el("bdi", {}, name),
    el("small", {}, [admin && "admin", language].filter(Boolean).join(" · ")),
  );
}
