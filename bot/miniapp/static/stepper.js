// Stepping through a finished match.
import { get, matchPath } from "./api.js";
import { IconButton } from "./controls.js";
import { html, useEffect, useMemo, useRef, useState } from "./ui.js";
import { t } from "./words.js";

/** Gives the state to show, which is the real one until the player steps back, and the controls. */
export function useHistory(key, state, onError) {
  const [place, setPlace] = useState(null);
  const history = useRef(null);

  /** `pick` takes the present step's number and the last one's. */
  async function step(pick) {
    try {
      history.current ??= get(matchPath(key, "/history"));
      const { steps } = await history.current;
      const last = steps.length - 1;
      setPlace((before) => {
        const from = before?.at ?? last;
        const at = Math.max(0, Math.min(last, pick(from, last)));
        return { steps, at, last, forward: at === from + 1 };
      });
    } catch (error) {
      history.current = null;
      onError(error);
    }
  }

  const stepped = useMemo(() => {
    if (!place) return state;
    const earlier = place.at < place.last && { ...place.steps[place.at], outcome: null };
    return { ...state, view: { ...state.view, ...earlier }, jump: !place.forward };
  }, [state, place]);

  return { stepped, place, step };
}

const STEPS = {
  first: () => 0,
  previous: (at) => at - 1,
  next: (at) => at + 1,
  last: (_, last) => last,
};
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

export function useStepKeys(step) {
  const latest = useRef();
  latest.current = step;
  useEffect(() => {
    function onKey(event) {
      const taken = event.defaultPrevented || event.target.closest("dialog, input");
      if (KEYS[event.key] && !taken) latest.current(STEPS[KEYS[event.key]]);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

export function Stepper({ place, step, children }) {
  useStepKeys(step);
  const atEnd = !place || place.at === place.last;
  // Not `disabled`, which would throw the keyboard's focus away at either end.
  const button = (name, label, spent) =>
    html`<${IconButton} icon=${name} label=${label} aria-disabled=${spent}
      onClick=${() => step(STEPS[name])} />`;
  return html`
    <div class="stepper" role="group" aria-label=${t("step_through")}>
      ${button("first", t("first"), place?.at === 0)}
      ${button("previous", t("previous"), place?.at === 0)}
      <span class="stepper-place">${place ? `${place.at}/${place.last}` : ""}</span>
      ${button("next", t("next"), atEnd)}
      ${button("last", t("last"), atEnd)}
      ${children}
    </div>`;
}
