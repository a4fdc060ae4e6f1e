// Telegram's colours and safe areas, as CSS variables. base.css has a fallback for each.
import { launchTheme, listen, post } from "./bridge.js";

const root = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const COLOURS = {
  "--ground": ["secondary_bg_color", "bg_color"],
  "--surface": ["section_bg_color", "bg_color"],
  "--text": ["text_color"],
  "--accent": ["button_color"],
  "--on-accent": ["button_text_color"],
};

function isDark(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}

function paint(theme) {
  const colour = (names) => names.map((name) => theme[name]).find((c) => /^#[\da-f]{6}$/i.test(c));
  for (const [variable, names] of Object.entries(COLOURS)) {
    root.style.setProperty(variable, colour(names) ?? "");
  }
  const ground = colour(COLOURS["--ground"]);
  root.dataset.scheme = (ground ? isDark(ground) : systemDark.matches) ? "dark" : "light";
}

function inset(name, sides) {
  for (const side of ["top", "right", "bottom", "left"]) {
    root.style.setProperty(`--${name}-${side}`, `${Number(sides[side]) || 0}px`);
  }
}

let theme = launchTheme;
paint(theme);
systemDark.addEventListener("change", () => paint(theme));
listen("theme_changed", (changed) => {
  theme = changed.theme_params ?? {};
  paint(theme);
});
listen("safe_area_changed", (sides) => inset("device", sides));
listen("content_safe_area_changed", (sides) => inset("controls", sides));
listen("viewport_changed", ({ height, is_state_stable: stable }) => {
  if (stable && height > 0) root.style.setProperty("--height", `${height}px`);
});
post("web_app_expand");
post("web_app_request_theme");
post("web_app_set_header_color", { color_key: "secondary_bg_color" }, [6, 1]);
// Otherwise dragging a piece downward would minimise the app.
post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }, [7, 7]);
post("web_app_request_safe_area", {}, [8, 0]);
post("web_app_request_content_safe_area", {}, [8, 0]);
post("web_app_ready");
