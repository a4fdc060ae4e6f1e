// One match as the server last told it, with its log, and the calls that change it.
import { get, matchPath, send } from "./api.js";
import { follow } from "./stream.js";
import { useEffect, useRef, useState } from "./ui.js";

// A stream that is back within this time is not worth a warning.
const GRACE_MS = 1200;

function withMoves(log, moves) {
  const byNumber = new Map([...log, ...moves].map((move) => [move.number, move]));
  return [...byNumber.values()].sort((one, other) => one.number - other.number);
}

function updated(known, state) {
  if (state.version < known.version) return known;
  const { view } = state;
  const clock = view.clock && { ...view.clock, receivedAt: performance.now() };
  return { ...state, view: { ...view, clock }, log: withMoves(known.log, view.recent) };
}

export function useConnection(key, first, onError) {
  const [state, setState] = useState(() => updated({ version: 0, log: [] }, first));
  const [dropped, setDropped] = useState(null);
  const [sent, setSent] = useState(null);
  // A second tap can come before the page has been redrawn.
  const answered = useRef(null);
  const take = (next) => setState((known) => updated(known, next));

  useEffect(() => {
    let warning = null;
    const stop = follow(key, {
      onState(next) {
        clearTimeout(warning);
        warning = null;
        setDropped(null);
        take(next);
      },
      onDrop(error) {
        if (error?.final) clearTimeout(warning);
        if (error?.status) setDropped(error);
        else warning ??= setTimeout(() => setDropped({}), GRACE_MS);
      },
    });
    return () => {
      clearTimeout(warning);
      stop();
    };
  }, [key]);

  // A failure leaves the gap, so the next state tries again.
  useEffect(() => {
    if (state.log.length >= state.view.moves) return;
    const whole = state.log.filter((move, at) => move.number === at + 1).length;
    get(matchPath(key, `/log?after=${whole}`)).then(
      ({ moves }) => setState((known) => ({ ...known, log: withMoves(known.log, moves) })),
      () => {},
    );
  }, [state.view]);

  async function play(move) {
    const { decision } = state;
    if (answered.current === decision) return;
    answered.current = decision;
    setSent({ move, decision });
    try {
      const next = await send(matchPath(key, "/moves"), { decision, move });
      take(next);
      if (next.decision !== decision) return;
    } catch (error) {
      onError(error);
      // If this fails too, the stream catches up when it is back.
      get(matchPath(key)).then(take, () => {});
    }
    answered.current = null;
    setSent(null);
  }

  return { state, dropped, sent, play };
}
