// Shows the moves between two states one scene at a time, so that nothing happens unseen.
import { inSight } from "./bridge.js";
import { useLayoutEffect, useRef, useState } from "./ui.js";

// Further behind than this, catching up matters more than watching.
const MOST_MOVES = 14;
// Watching must not cost a player who is short of time their turn.
const SHORT_OF_TIME_SECONDS = 12;

function movesBetween(from, to) {
  const count = to.view.moves - from.view.moves;
  const moves = to.log.filter(({ number }) => number > from.view.moves && number <= to.view.moves);
  const leadsOn = !to.jump && to.view.take_backs === from.view.take_backs;
  const watchable = from.view.position && leadsOn && inSight() && count <= MOST_MOVES;
  return watchable && moves.length === count ? moves : [];
}

function shortOfTime({ legal, view: { clock } }) {
  if (!legal.length || !clock?.running) return false;
  return clock.left - (performance.now() - clock.receivedAt) / 1000 < SHORT_OF_TIME_SECONDS;
}

/**
 * `scenes(before, moves, after)` is the game's generator of `{position, effect, ms}`, with
 * perhaps the seat on `turn` and the number of `moves` that may be told so far.
 * Gives the state to draw, the scene that is playing over it if any, and a call that skips.
 */
export function usePlayback(target, scenes) {
  const [shown, show] = useState({ state: target, scene: null });
  const player = useRef({ state: target, running: false, wake() {} }).current;
  player.target = target;

  const pause = (ms) =>
    new Promise((resolve) => {
      player.wake = resolve;
      setTimeout(resolve, ms);
    });

  function skip() {
    player.skipping = player.running;
    player.wake();
  }

  async function run() {
    player.running = true;
    while (player.state !== player.target) {
      const { state, target: next } = player;
      const moves = movesBetween(state, next);
      const playing = moves.length ? scenes(state.view.position, moves, next.view.position) : [];
      for (const scene of playing) {
        if (player.skipping || shortOfTime(player.target)) break;
        show({ state, scene });
        await pause(scene.ms);
      }
      player.state = next;
      show({ state: next, scene: null });
    }
    player.running = player.skipping = false;
  }

  useLayoutEffect(() => {
    if (!player.running) run();
    else if (target.jump) skip();
  }, [target]);

  return { ...shown, skip };
}
