// A match's chance, worked out again from its secret. Each game's script follows it through the moves.
// The hashes are js-sha256's, since browsers withhold their own from plain http pages.

export const rulesetOf = ({ rules: { ruleset = 1 } }) => ruleset;

export const formatFits = (record, formats) =>
  [record.format, rulesetOf(record)].every(Number.isInteger) &&
  formats[rulesetOf(record)] === record.format;

const bytes = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

export const commitmentOf = (secret) => sha256.hex(bytes(secret));

// Each call of `draw` takes the next number in the match's sequence.
export function chanceOf(record) {
  const joiners = new Set(record.moves.filter((m) => m.move === "join").map((m) => m.seat));
  const starters = record.seats.filter((_, seat) => !joiners.has(seat));
  const salt = starters.map((seat) => seat.luck).join("\n").normalize("NFC");
  let number = 0;
  const draw = (below) => {
    const message = new TextEncoder().encode(`${number++}:${salt}`);
    return Number(BigInt(`0x${sha256.hmac.hex(bytes(record.secret), message)}`) % BigInt(below));
  };
  return { draw, seats: starters.length };
}
