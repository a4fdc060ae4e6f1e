// The parts of a record in the page's language. A saved copy may hold anything in any place.

const words = new Map(Object.entries(JSON.parse(document.getElementById("words").textContent)));

// "summon fire2 a1", "spill" or "456".
export const worded = (text) =>
  text.replace(/([a-z]+)(\d?)/g, (whole, word, level) =>
    words.has(word) ? `${words.get(word)}\u00a0${level}`.trim() : whole,
  );

export const label = (key) => words.get(key) ?? key;

const listed = (value, each) => (Array.isArray(value) ? value.map(each).join(", ") || "—" : plain(value));

function plain(value) {
  if (value === undefined) return words.get("missing");
  if (Array.isArray(value)) return listed(value, plain);
  return typeof value === "string" ? `“${value}”` : JSON.stringify(value);
}

function player(seat, { seats }) {
  if (!Number.isInteger(seat)) return plain(seat);
  const numbered = words.get("player").replace("%(number)d", seat + 1);
  return seats[seat] ? `${seats[seat].name} (${numbered})` : numbered;
}

const thrown = (dice) => (/^\d+$/.test(dice) ? [...String(dice)].join("-") : worded(String(dice)));

function move({ seat, move, by, throws }, record) {
  const maker = by !== "player" && (words.get(`by:${by}`) ?? plain(by));
  const parts = [typeof move === "string" ? worded(move) : plain(move), throws && listed(throws, thrown), maker];
  return `${player(seat, record)}: ${parts.filter(Boolean).join(" · ")}`;
}

// `part` and `key` say where in a record the value stands. Players have the names that `record` gives.
export function describe(value, part, key, record) {
  if (part === "move" && value) return move(value, record);
  if (part !== "result") return plain(value);
  if (key === "reason") return words.get(`reason:${value}`) || plain(value);
  if (key !== "points") return plain(value);
  return listed(value, (points, seat) => {
    const name = record.seats[seat]?.name ?? player(seat, record);
    return `${name} ${points > 0 ? "+" : ""}${plain(points)}`;
  });
}
