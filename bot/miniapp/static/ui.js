// Preact and htm, as the rest of the page uses them.
import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";

export { render } from "./vendor/preact.js";
export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "./vendor/hooks.js";
export const html = htm.bind(h);

/** A class attribute from those of the names that are not false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
