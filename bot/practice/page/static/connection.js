// Talk with the stand-in: posts for what a player does, and a long poll for what they see.
import { $ } from "./dom.js";
import { toast } from "./overlays.js";

const RETRY_MS = 1500;
let watching;

/** The reply, or null once the player has been told why there is none. */
export async function post(action, fields) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(action, { method: "POST", headers, body: JSON.stringify(fields) });
    if (response.ok) return await response.json();
    toast(await response.text());
  } catch {
    toast("Not sent: Dragonbowl is not answering.");
  }
  return null;
}

/** Call `show` with each new state of this player's chats, until another player is watched. */
export async function watch(viewer, show) {
  watching?.abort();
  watching = new AbortController();
  const { signal } = watching;
  let since = "";
  while (!signal.aborted) {
    const state = await fetch(`state?viewer=${viewer}&since=${since}`, { signal })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (signal.aborted) return;
    $("#offline").hidden = Boolean(state);
    since = state?.version ?? "";
    if (state) show(state);
    else await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

export function stopWatching() {
  watching?.abort();
}
