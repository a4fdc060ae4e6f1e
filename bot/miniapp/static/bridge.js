// Talking to the Telegram client that shows the page. In a plain browser nobody answers.
const launch = new URLSearchParams(location.hash.slice(1));
const [major, minor = 0] = (launch.get("tgWebAppVersion") ?? "6.0").split(".").map(Number);
const listeners = new EventTarget();

export const initData = launch.get("tgWebAppData") ?? "";
export const launchTheme = parsed(launch.get("tgWebAppThemeParams")) ?? {};

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export const supports = (since) => major > since[0] || (major === since[0] && minor >= since[1]);

/** `since` is the first version of the client that knows the event. Says whether one was told. */
export function post(eventType, eventData = {}, since = [6, 0]) {
  if (!supports(since)) return false;
  if (globalThis.TelegramWebviewProxy) {
    globalThis.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  } else if (parent !== globalThis) {
    // Nothing sent is secret, and the server's frame-ancestors decides who the parent may be.
    parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  } else return false;
  return true;
}

/** Returns the call that stops listening. */
export function listen(eventType, listener) {
  const hear = (event) => listener(event.detail ?? {});
  listeners.addEventListener(eventType, hear);
  return () => listeners.removeEventListener(eventType, hear);
}

function receiveEvent(eventType, detail) {
  listeners.dispatchEvent(new CustomEvent(eventType, { detail }));
}

// Each family of native clients calls a different one of these.
globalThis.Telegram = { WebView: { receiveEvent } };
globalThis.TelegramGameProxy = { receiveEvent };
globalThis.TelegramGameProxy_receiveEvent = receiveEvent;
addEventListener("message", (event) => {
  const message = event.source === parent && parsed(event.data);
  if (message?.eventType) receiveEvent(message.eventType, message.eventData);
});

// Web K tells of a minimised app by this event alone: `document.hidden` stays false.
let minimised = false;
listen("visibility_changed", (change) => {
  minimised = !change.is_visible;
});

export const inSight = () => !document.hidden && !minimised;

export function onSightChange(listener, signal) {
  document.addEventListener("visibilitychange", listener, { signal });
  listeners.addEventListener("visibility_changed", listener, { signal });
}

/** Desktop never tells that its window is behind another, so only the focus says that it is not. */
export const inFront = () =>
  inSight() && (launch.get("tgWebAppPlatform") !== "tdesktop" || document.hasFocus());

let mayWrite = parsed(new URLSearchParams(initData).get("user"))?.allows_write_to_pm;

/** Asks that the bot may write in private, unless it may. Settles whatever the player answers. */
export function askWriteAccess() {
  return new Promise((resolve) => {
    if (mayWrite) return resolve();
    const stop = listen("write_access_requested", ({ status }) => {
      mayWrite = status === "allowed";
      stop();
      resolve();
    });
    if (post("web_app_request_write_access", {}, [6, 9])) return;
    stop();
    resolve();
  });
}

const feedback = (data) => post("web_app_trigger_haptic_feedback", data, [6, 1]);
export const haptics = {
  select: () => feedback({ type: "selection_change" }),
  impact: (style) => feedback({ type: "impact", impact_style: style }),
  notify: (kind) => feedback({ type: "notification", notification_type: kind }),
};

const backActions = [];
const showBackButton = () =>
  post("web_app_setup_back_button", { is_visible: backActions.length > 0 }, [6, 1]);
listen("back_button_pressed", () => backActions.at(-1)?.());

/** The newest action has Telegram's back button until the returned call gives it up. */
export function takeBackButton(action) {
  backActions.push(action);
  showBackButton();
  return () => {
    backActions.splice(backActions.indexOf(action), 1);
    showBackButton();
  };
}
