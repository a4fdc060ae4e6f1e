// What the tapped enemy could do on its next move. The server works it out.
import { send } from "../../api.js";
import { useEffect, useState } from "../../ui.js";
import { reasonOf } from "../../words.js";

function questionAbout(square, { position, seat, turn, effect }) {
  const dragon = position.arena[square];
  if (!dragon || dragon.seat === seat || effect) return null;
  const written = Object.entries(position.arena)
    .map(([at, each]) => [at, [each.seat ^ position.south, each.element, each.level]]);
  const { has_seals, growth_cap } = position;
  return { square, arena: Object.fromEntries(written), on_turn: dragon.seat === turn, has_seals, growth_cap };
}

/** Gives the `dragon` as it will then be, its `reach` and its `blows`; or an `error`; or nothing. */
export function useThreat(square, view) {
  const [answer, setAnswer] = useState({});
  const question = questionAbout(square, view);
  const asked = JSON.stringify(question);
  useEffect(() => {
    if (!question) return;
    let wanted = true;
    const show = (found) => wanted && setAnswer({ ...found, asked });
    send("games/dragon/questions", question).then(show, (error) => show({ error: reasonOf(error) }));
    return () => {
      wanted = false;
    };
  }, [asked]);
  return answer.asked === asked ? answer : null;
}
