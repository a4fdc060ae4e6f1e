// Desktop answers a new match's `web_app` button by raising the old window, and tells the page nothing.
import { get } from "./api.js";
import { initData } from "./bridge.js";
import { useEffect, useState } from "./ui.js";

// Those that this window has shown or listed, and which the player has therefore passed over.
export const knownKeys = new Set();

// A key starts with its match's number.
const isNewer = (key, than) => parseInt(key, 10) > parseInt(than, 10);

/** The key of an open match that the player has come to since this one, as of the last focus. */
export function useNewerMatch(key) {
  const [newer, setNewer] = useState(null);
  useEffect(() => {
    knownKeys.add(key);
    if (!initData) return;
    const unknown = (match) => match.status !== "finished" && !knownKeys.has(match.key);
    const look = () =>
      get("home").then(({ matches }) => {
        setNewer(matches.find((match) => unknown(match) && isNewer(match.key, key))?.key);
      }, () => {});
    addEventListener("focus", look);
    return () => removeEventListener("focus", look);
  }, []);
  return newer;
}
