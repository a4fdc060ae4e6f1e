// Runs the fairness check, and shows the page's own lines for what it finds.

import { commitmentOf, formatFits } from "./chance.js";

const panel = document.querySelector("[data-check]");
// It exports GAME, FORMATS and follow(record), which returns { wrongMove, facts }.
const script = import(panel.dataset.script);
const words = JSON.parse(document.getElementById("words").textContent);

// "fire2" and "spill" in the page's language.
const worded = (item) => item.replace(/[a-z]+/, (word) => `${words[word]}\u00a0`).trim();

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
  show(findings, { ...facts, secret: record.secret, move: wrongMove });
}

async function check(text) {
  const game = await script;
  try {
    examine(JSON.parse(text), game);
  } catch {
    show(["unfair", "unreadable"]);
  }
}

panel.querySelector("input[type=file]").addEventListener("change", async ({ target }) => {
  if (target.files.length) check(await target.files[0].text());
  target.value = "";
  panel.scrollIntoView({ behavior: "smooth" });
});

fetch(panel.dataset.record)
  .then((response) => (response.ok ? response.text() : Promise.reject()))
  .then(check)
  .catch(() => show(["unfetched"]));
