// A match's server-sent events. EventSource cannot send a header, so they are read with fetch.
import { backOff, matchPath, request } from "./api.js";
import { listen } from "./bridge.js";

// The server pings more often than this.
const SILENCE_MS = 45_000;

async function read(key, connection, onState) {
  let watchdog;
  const stillAlive = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
  };
  try {
    stillAlive();
    const response = await request(matchPath(key, "/events"), { signal: connection.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      stillAlive();
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      for (const line of lines) if (line.startsWith("data:")) onState(JSON.parse(line.slice(5)));
    }
  } finally {
    clearTimeout(watchdog);
  }
}

/**
 * Follows a match until the returned call. To the server an open stream means that the board is
 * in sight, so there is none while the page is hidden or minimised.
 */
export function follow(key, { onState, onDrop }) {
  let connection = null;

  async function connect() {
    for (let failures = 0;; failures++) {
      const own = new AbortController();
      connection = own;
      const error = await read(key, own, (state) => {
        failures = 0;
        onState(state);
      }).catch((error) => error);
      if (connection !== own) return;
      onDrop(error);
      if (error?.final) return;
      await backOff(failures);
      if (connection !== own) return;
    }
  }

  function restart(wanted) {
    connection?.abort();
    connection = null;
    if (wanted) connect();
  }

  const listening = new AbortController();
  const { signal } = listening;
  const resume = () => restart(!document.hidden);
  document.addEventListener("visibilitychange", resume, { signal });
  addEventListener("online", resume, { signal });
  addEventListener("offline", resume, { signal });
  const unlisten = listen("visibility_changed", (change) => restart(change.is_visible));
  resume();
  return () => {
    listening.abort();
    unlisten();
    restart(false);
  };
}
