// The small parts that every screen shares: icons, buttons, sheets, clocks and messages.
import { takeBackButton } from "./bridge.js";
import { loadMenu } from "./launch.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "./ui.js";
import { t } from "./words.js";

const HURRY_SECONDS = 10;
const TOAST_MS = 4500;
const ICONS = {
  home: "M4 11l8-7 8 7M6 9.5V20h4.5v-5.5h3V20H18V9.5",
  close: "M6 6l12 12M18 6L6 18",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
  flag: "M6 21V4M6 5c4-2.5 7 2.5 12 0v9c-5 2.5-8-2.5-12 0",
  door: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 010 6M18 6a8 8 0 010 12",
  muted: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 5.5 0 0112 0c0 3.5-3 4.5-3 6.5z",
  help: "M12 21a9 9 0 100-18 9 9 0 000 18zM9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1.2-1.5 2.2M12 17h.01",
  first: "M17 6l-6 6 6 6M7 6v12",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M7 6l6 6-6 6M17 6v12",
  again: "M19.5 12a7.5 7.5 0 11-2.5-5.6M18 3v4h-4",
  undo: "M8.5 5L4 9.5 8.5 14M4 9.5h10.5a5 5 0 010 10H10",
  share: "M12 15V4M8 7.5l4-4 4 4M8 11H5v9h14v-9h-3",
  clock: "M12 21a8 8 0 100-16 8 8 0 000 16zM12 9v4l2.5 1.5M10 2h4",
  computer: "M6 8h12a2 2 0 012 2v7a2 2 0 01-2 2H6a2 2 0 01-2-2v-7a2 2 0 012-2zM12 8V4.5M9 12v1.5M15 12v1.5M10 16h4",
  friend: "M10 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM3.5 20a6.5 6.5 0 0113 0M19 8v6M16 11h6",
  find: "M10.5 17a6.5 6.5 0 100-13 6.5 6.5 0 000 13zM15.5 15.5L20 20",
  learn: "M2.5 9L12 4.5 21.5 9 12 13.5zM6.5 11v5c3 3 8 3 11 0v-5M21.5 9v6",
  puzzle: "M4 8h4.5a2.5 2.5 0 115 0H17v4a2.5 2.5 0 110 4.5V20H4v-4a2.2 2.2 0 100-4z",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  chart: "M3 17l6-6 4 4 8-8M15 7h6v6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cup: "M7 4h10v5a5 5 0 01-10 0zM7 6H4c0 3 1 4.5 3.5 5M17 6h3c0 3-1 4.5-3.5 5M12 14v6M8 20h8",
};

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

export const IconButton = ({ icon, label, ...rest }) =>
  html`<button class="icon-button" aria-label=${label} title=${label} ...${rest}>
    <${Icon} name=${icon} />
  </button>`;

export function useBackButton(action) {
  const latest = useRef();
  latest.current = action;
  useEffect(() => takeBackButton(() => latest.current()), []);
}

/** A dialog that rises from the bottom. The browser keeps the focus inside, and returns it. */
export function Sheet({ title, kind, onClose, children }) {
  const dialog = useRef();
  const close = () => dialog.current.close();
  useLayoutEffect(() => dialog.current.showModal(), []);
  useBackButton(close);
  return html`
    <dialog ref=${dialog} class=${classes("sheet", kind)} aria-label=${title} onClose=${onClose}
      onClick=${(event) => event.target === dialog.current && close()}>
      <header tabindex="-1" autofocus>
        <h2>${title}</h2>
        <${IconButton} icon="close" label=${t("close")} onClick=${close} />
      </header>
      <div class="sheet-body" tabindex="0">${children}</div>
    </dialog>`;
}

function clockText(seconds) {
  const two = (number) => `${number}`.padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes}:${two(seconds % 60)}`
    : `${Math.floor(minutes / 60)}:${two(minutes % 60)}:${two(seconds % 60)}`;
}

/**
 * Counts down from when the state arrived, so the phone's own time of day does not matter.
 * Only the server knows that a turn is lost: in an outage it waits, and gives the time back.
 */
export function Clock({ clock }) {
  const [, redraw] = useState();
  useEffect(() => {
    const timer = setInterval(() => redraw({}), 250);
    return () => clearInterval(timer);
  }, []);
  const spent = clock.running ? (performance.now() - clock.receivedAt) / 1000 : 0;
  const left = Math.max(0, clock.left - spent);
  const pressing = clock.running && !clock.inDoubt && left > 0;
  const look = pressing ? left <= HURRY_SECONDS && "hurry" : "waiting";
  return html`
    <span class=${classes("clock", look)} role="timer"
      aria-label=${t("time_left")} style=${{ "--share": Math.min(1, left / clock.seconds) }}>
      ${left > 0 ? clockText(Math.ceil(left)) : "–:––"}
    </span>`;
}

export const Thinking = () => html`<span class="thinking" aria-hidden="true"><i /><i /><i /></span>`;

/** Gives a passing message to draw, and the call that shows one. */
export function useToast() {
  const [toast, setToast] = useState(null);
  useEffect(() => {
    const timer = setTimeout(() => setToast(null), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return [
    toast && html`<p class="toast" role="alert">${toast.text}</p>`,
    (text) => setToast({ text }),
  ];
}

/** Fills the space of a board that there is not, or not yet. */
export const Message = ({ title, busy, children }) =>
  html`<div class="message">
    <img class=${classes(busy && "busy")} src="static/icon.svg" alt="" width="72" height="72" />
    <h2 role="status">${title}</h2>
    ${children}
  </div>`;

/** The component that `file` exports as `screen`, once it has loaded. An `optional` one just appears. */
export function Menu({ file, screen, optional, ...rest }) {
  const [{ module, failed }, setLoaded] = useState({});
  useEffect(() => {
    loadMenu(file).then((module) => setLoaded({ module }), () => setLoaded({ failed: true }));
  }, []);
  if (module) return html`<${module[screen]} ...${rest} />`;
  if (optional) return null;
  // A browser remembers a failed import until the page is loaded again.
  return html`<${Message} title=${failed && t("not_sent")} busy=${!failed}>
    ${failed && html`<button class="button" onClick=${() => location.reload()}>${t("retry")}</button>`}
  <//>`;
}
