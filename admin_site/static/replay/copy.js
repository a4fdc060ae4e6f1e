// Compares a saved copy with a match's record. It knows the record's keys, and no game's rules.

import { describe, label } from "./words.js";

const MAX_BYTES = 10_000_000;
const ECHO_LENGTH = 200;
// A string, and the colon after it if it is a key.
const STRINGS = /"(?:[^"\\]|\\.)*"(\s*:)?/g;

// Unlike `file.text()`, this heeds a byte-order mark.
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = reject;
    reader.readAsText(file);
  });

const keysIn = (text) => [...text.matchAll(STRINGS)].filter(([, colon]) => colon).length;

async function read(file) {
  if (file.size > MAX_BYTES) throw new RangeError();
  const text = await textOf(file);
  const copy = JSON.parse(text);
  // Of a key given twice, a person would read the first and this the last.
  if (!("format" in copy) || keysIn(text) !== keysIn(JSON.stringify(copy))) throw new TypeError();
  return copy;
}

// Saving a file may split accents from their letters.
const spelt = (value) => JSON.stringify(value)?.normalize("NFC");
const only = (holder, ...keys) => holder && Object.fromEntries(keys.map((key) => [key, holder[key]]));
const listed = (list) => (Array.isArray(list) ? list : []);
const hex = (digits) => (typeof digits === "string" ? digits.toLowerCase() : digits);
const move = (entry) => only(entry, "seat", "move", "by", ...(spelt(entry?.throws ?? []) === "[]" ? [] : ["throws"]));

// Each is [part, place, the copy's, the record's]. Names come last, since players can change theirs.
function* pairs(copy, record) {
  const both = (pick) => [pick(copy), pick(record)];
  function* numbered(part, key, pick) {
    const lists = both((each) => listed(each[key]));
    for (let index = 0; lists.some((list) => index < list.length); index++) {
      yield [part, index + 1, ...lists.map((list) => (index < list.length ? pick(list[index]) ?? null : undefined))];
    }
  }
  function* keyed(part) {
    for (const key of Object.keys({ ...record[part], ...copy[part] })) {
      yield [part, key, ...both((each) => each[part]?.[key])];
    }
  }
  for (const key of ["game", "format"]) yield [key, "", ...both((each) => each[key])];
  yield* keyed("rules");
  yield* numbered("luck", "seats", (seat) => seat?.luck);
  for (const key of ["commitment", "secret"]) yield [key, "", ...both((each) => hex(each[key]))];
  yield* numbered("move", "moves", move);
  yield* keyed("result");
  yield* numbered("name", "seats", (seat) => seat?.name);
}

const isAnothers = (copy, record) =>
  ["commitment", "secret"].every((key) => /^[0-9a-f]{64}$/.test(hex(copy[key])) && hex(copy[key]) !== record[key]);

const cut = (text) => (text.length > ECHO_LENGTH ? `${text.slice(0, ECHO_LENGTH)}…` : text);

function firstDifference(copy, record) {
  if (isAnothers(copy, record)) return { findings: ["other"] };
  for (const [part, place, copied, recorded] of pairs(copy, record)) {
    if (spelt(copied) === spelt(recorded)) continue;
    const told = [copied, recorded].map((value) => describe(value, part, place, record));
    // What words cannot tell apart is shown as the files have it.
    const shown = told[0] === told[1] ? [copied, recorded].map((value) => spelt(value) ?? "—") : told;
    const facts = { place: cut(`${label(place)}`), copied: cut(shown[0]), recorded: cut(shown[1]) };
    return { findings: ["differs", `in-${part}`], facts };
  }
  return { findings: ["same"] };
}

// The page's lines to show, and what to fill in.
export const compare = (file, record) =>
  read(file)
    .then((copy) => firstDifference(copy, record))
    .catch(() => ({ findings: ["no-record"] }));
