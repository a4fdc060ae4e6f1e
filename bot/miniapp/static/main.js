// Shows home or a match, and keeps the address in step so that a reload returns there.
import { Menu } from "./controls.js";
import { firstKey, isPuzzle, LESSON, page, PUZZLES, reviewIn } from "./launch.js";
import { MatchPage } from "./match.js";
import { html, render, useState } from "./ui.js";
import { setWords } from "./words.js";

function App({ games, words }) {
  const [key, setKey] = useState(firstKey);

  function open(next) {
    history.replaceState(null, "", `?match=${encodeURIComponent(next)}${location.hash}`);
    setWords(words);
    setKey(next);
  }

  if (key === LESSON) return html`<${Menu} key=${key} file="lesson.js" screen="Lesson" open=${open} />`;
  if (isPuzzle(key)) {
    return html`<${Menu} key=${key} file="puzzle.js" screen="Puzzle" daily=${key === PUZZLES.daily} open=${open} />`;
  }
  if (reviewIn(key)) return html`<${Menu} key=${key} file="review.js" screen="Review" ...${reviewIn(key)} open=${open} />`;
  return key
    ? html`<${MatchPage} key=${key} matchKey=${key} words=${words} open=${open} />`
    : html`<${Menu} file="home.js" screen="Home" games=${games} open=${open} />`;
}

page.then(({ language, words, games }) => {
  const root = document.getElementById("page");
  // `engine.js` has taken it away.
  if (!root) return;
  document.documentElement.lang = language;
  setWords(words);
  root.replaceChildren();
  render(html`<${App} games=${games} words=${words} />`, root);
});
