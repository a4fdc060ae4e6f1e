// One match as the server last told it, with its log, and the calls that change it.
import { get, matchPath } from "./api.js";
import { inFront } from "./bridge.js";
import { follow } from "./socket.js";
import { useEffect, useLayoutEffect, useRef, useState } from "./ui.js";

// A socket that closes and is back within this time is not worth a warning.
const GRACE_MS = 1200;

function withMoves(log, moves) {
  const byNumber = new Map([...log, ...moves].map((move) => [move.number, move]));
  return [...byNumber.values()].sort((one, other) => one.number - other.number);
}

const received = (clock) => clock && { ...clock, receivedAt: performance.now() };

function updated(known, state) {
  if (state.version < known.version) return known;
  const { view } = state;
  // After a take-back, a number may belong to another move.
  const log = view.take_backs === known.view?.take_backs ? known.log : [];
  return { ...state, view: { ...view, clock: received(view.clock) }, log: withMoves(log, view.recent) };
}

/** `drawable` is false for a game that has no live board, whose turns must reach the chat. */
export function useConnection(key, first, drawable, onError) {
  const [state, setState] = useState(() => updated({ version: 0, log: [] }, first));
  const [dropped, setDropped] = useState(null);
  const [sent, setSent] = useState(null);
  // A second tap can come before the page has been redrawn.
  const answered = useRef(null);
  const socket = useRef(null);

  useLayoutEffect(() => {
    let warning = null;
    socket.current = follow(key, {
      onState(next) {
        clearTimeout(warning);
        warning = null;
        setDropped(null);
        setState((known) => updated(known, next));
      },
      onClock(clock) {
        setState((known) => ({ ...known, view: { ...known.view, clock: received(clock) } }));
      },
      onDrop(error) {
        if (error.final) clearTimeout(warning);
        if (error.status || error.silent) setDropped(error);
        else warning ??= setTimeout(() => setDropped({}), GRACE_MS);
      },
    });
    return () => {
      clearTimeout(warning);
      socket.current.stop();
    };
  }, [key]);

  // This starts the player's clock, and spares their panel. A window that is not drawn has no frames.
  useEffect(() => {
    if (!drawable || state.view.seat === null) return;
    const confirm = () => inFront() && socket.current.confirm(state.version);
    const frame = requestAnimationFrame(confirm);
    addEventListener("focus", confirm);
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener("focus", confirm);
    };
    // Every whole state brings a new log, even one that is sent again to a new connection.
  }, [state.log]);

  // A failure leaves the gap, so the next state tries again.
  useEffect(() => {
    if (state.log.length >= state.view.moves) return;
    const whole = state.log.filter((move, at) => move.number === at + 1).length;
    get(matchPath(key, `/log?after=${whole}`)).then(
      ({ moves }) => setState((known) =>
        known.view.take_backs === state.view.take_backs ? { ...known, log: withMoves(known.log, moves) } : known
      ),
      () => {},
    );
  }, [state.view]);

  async function play(move) {
    const { decision } = state;
    if (answered.current === decision) return;
    answered.current = decision;
    setSent({ move, decision });
    try {
      const next = await socket.current.move(decision, move);
      if (next.decision !== decision) return;
    } catch (error) {
      onError(error);
    }
    answered.current = null;
    setSent(null);
  }

  return { state, dropped, sent, play };
}
