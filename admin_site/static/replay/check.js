// Runs the fairness check and compares a saved copy, and shows the page's own lines for what it finds.

import { commitmentOf, formatFits } from "./chance.js";
import { compare } from "./copy.js";
import { worded } from "./words.js";

const TICKS = ["fair", "sealed", "follows"];

const panel = document.querySelector("[data-check]");
// It exports GAME, FORMATS and follow(record), which returns { wrongMove, facts }.
const script = import(panel.dataset.script);

function show(findings, facts = {}) {
  for (const line of panel.querySelectorAll("[data-when]")) {
    line.hidden = !findings.includes(line.dataset.when);
  }
  for (const place of panel.querySelectorAll("[data-fact]")) {
    const fact = facts[place.dataset.fact] ?? "";
    place.textContent = Array.isArray(fact) ? fact.map(worded).join(", ") : fact;
  }
}

function examine(record, game) {
  if (record.game !== game.GAME || !formatFits(record, game.FORMATS)) throw new TypeError();
  if (!/^[0-9a-f]{64}$/i.test(record.secret)) throw new TypeError();
  const { wrongMove, facts } = game.follow(record);
  const promised = [record.commitment.toLowerCase(), panel.dataset.commitment];
  const sealed = promised.every((each) => each === commitmentOf(record.secret));
  const findings = ["read", sealed && !wrongMove ? "fair" : "unfair"];
  findings.push(sealed ? "sealed" : "unsealed");
  if (sealed) findings.push(wrongMove ? "departs" : "follows");
  return { findings, facts: { ...facts, secret: record.secret, move: wrongMove } };
}

function verdictOn(record, game) {
  try {
    return examine(record, game);
  } catch {
    return { findings: ["unfair", "unreadable"] };
  }
}

async function check() {
  const response = await fetch(panel.dataset.record);
  if (!response.ok) throw new Error();
  const record = await response.json();
  const { findings, facts } = verdictOn(record, await script);
  findings.push("fetched");
  show(findings, facts);

  panel.querySelector("input[type=file]").addEventListener("change", async ({ target }) => {
    if (!target.files.length) return;
    const copy = await compare(target.files[0], record);
    target.value = "";
    // Beside a copy that fails, the record's ticks would seem to be the copy's.
    const kept = findings.filter((each) => copy.findings.includes("same") || !TICKS.includes(each));
    show([...kept, ...copy.findings], { ...facts, ...copy.facts });
    panel.querySelector(".copy").scrollIntoView({ behavior: "smooth", block: "center" });
  });
}

check().catch(() => show(["unfetched"]));
