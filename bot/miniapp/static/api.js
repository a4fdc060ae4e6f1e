// Requests to the server. Moves and new states go by `socket.js`.
import { initData } from "./bridge.js";

const PATIENCE_MS = 15_000;
const LONGEST_WAIT_MS = 4000;

/** The server's "no", with its reason in the player's language. */
export class Refusal extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }

  /** Whether asking again would change nothing. */
  get final() {
    return [401, 403, 404].includes(this.status);
  }
}

export const matchPath = (key, rest = "") => `matches/${encodeURIComponent(key)}${rest}`;

async function request(path, body) {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: {
      ...(initData && { Authorization: `tma ${initData}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.ok) return response.json();
  // A proxy's error page has no reason, and counts as a lost connection.
  const { reason } = await response.json();
  throw new Refusal(response.status, reason);
}

export const get = (path) => request(path);
export const send = (path, body = {}) => request(path, body);

/** The player's own part in the shuffle, so that the server cannot choose it. */
export const newLuck = () => crypto.getRandomValues(new Uint32Array(2)).join("");

/** Longer after each failure, and spread out so that boards do not all return at once. */
export function backOff(failures) {
  const ms = Math.min(LONGEST_WAIT_MS, 500 * 2 ** failures) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Asks until there is an answer or a final refusal. */
export async function insist(path, onFailure = () => {}) {
  for (let failures = 0;; failures++) {
    try {
      return await get(path);
    } catch (error) {
      if (error.final) throw error;
      onFailure(error);
      await backOff(failures);
    }
  }
}
