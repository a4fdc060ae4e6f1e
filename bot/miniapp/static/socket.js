// A match's WebSocket. A phone's connection can die without closing, so the page keeps asking.
import { backOff, matchPath, Refusal } from "./api.js";
import { initData, inSight, onSightChange } from "./bridge.js";

// Time is counted in ticks, so that a page which was kept busy does not blame the connection.
const TICK_SECONDS = 0.5;
const PING_SECONDS = { playing: 3, watching: 20 };
const PONG_SECONDS = 2.5;
// Each failure allows a slow network one more.
const CONNECT_SECONDS = { first: 4, most: 8 };

/** One connection. `onEnd` is given the server's refusal, or whether it fell `silent`. */
function connect(key, patience, { onOpen, onMessage, onEnd }) {
  const address = new URL(`api/${matchPath(key, "/socket")}`, location.href);
  const socket = new WebSocket(address.href.replace(/^http/, "ws"));
  let pingSeconds = PING_SECONDS.playing;
  let untilPing = pingSeconds;
  let untilDead = patience;

  function send(message) {
    const open = socket.readyState === WebSocket.OPEN;
    if (open) socket.send(JSON.stringify(message));
    return open;
  }

  function end(error) {
    clearInterval(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    onEnd(error);
  }

  const timer = setInterval(() => {
    untilDead -= TICK_SECONDS;
    untilPing -= TICK_SECONDS;
    if (untilDead <= 0) return end({ silent: true });
    if (untilPing > 0 || !send({ ping: true })) return;
    untilPing = pingSeconds;
    if (untilDead === Infinity) untilDead = PONG_SECONDS;
  }, TICK_SECONDS * 1000);

  socket.onopen = () => {
    send({ login: initData });
    onOpen();
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    const { view, status, reason } = message;
    untilDead = Infinity;
    if (view) {
      pingSeconds = view.seat === null || view.outcome ? PING_SECONDS.watching : PING_SECONDS.playing;
      untilPing = Math.min(untilPing, pingSeconds);
    }
    if (status && !("answers" in message)) end(new Refusal(status, reason));
    else onMessage(message);
  };
  socket.onclose = () => end({});
  return { send, end };
}

/** Follows a match until `stop`, but not while the page is out of sight. */
export function follow(key, { onState, onClock, onDrop }) {
  // Moves that have no answer yet, by id. One that is made between connections waits for the next.
  const moves = new Map();
  let lastId = 0;
  let connection = null;
  let latest = null;
  let refused = null;
  let attempts = 0;

  function hear(message) {
    if (message.view) {
      latest = message;
      onState(message);
    }
    if ("clock" in message) onClock(message.clock);
    const move = moves.get(message.answers);
    moves.delete(message.answers);
    if (message.status === 200) move?.resolve(latest);
    else move?.reject(new Refusal(message.status, message.reason));
  }

  async function keepConnected(attempt) {
    for (let failures = 0; attempt === attempts; failures++) {
      const patience = Math.min(CONNECT_SECONDS.first + failures, CONNECT_SECONDS.most);
      const error = await new Promise((onEnd) => {
        connection = connect(key, patience, {
          onOpen: () => {
            for (const { message } of moves.values()) connection.send(message);
          },
          onMessage(message) {
            failures = 0;
            hear(message);
          },
          onEnd,
        });
      });
      for (const move of moves.values()) move.reject(error);
      moves.clear();
      if (attempt !== attempts) return;
      onDrop(error);
      if (error.final) {
        refused = error;
        return;
      }
      // Silence has taken long enough already.
      await backOff(error.silent ? 0 : failures);
    }
  }

  function restart(wanted) {
    attempts++;
    refused = null;
    connection?.end({});
    if (wanted) keepConnected(attempts);
  }

  const resume = () => restart(inSight());
  const listening = new AbortController();
  const { signal } = listening;
  onSightChange(resume, signal);
  addEventListener("online", resume, { signal });
  addEventListener("offline", resume, { signal });
  resume();

  return {
    confirm: (version) => connection?.send({ shown: version }),
    /** Gives the state that follows the move. */
    move: (decision, move) =>
      new Promise((resolve, reject) => {
        if (refused) return reject(refused);
        const message = { id: ++lastId, decision, move };
        moves.set(message.id, { message, resolve, reject });
        connection?.send(message);
      }),
    stop() {
      listening.abort();
      restart(false);
    },
  };
}
