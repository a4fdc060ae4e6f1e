// Works a match's dice or deal out again from its secret.
// The hashes are js-sha256's, since browsers withhold their own from plain http pages.

const ELEMENTS = ["wood", "fire", "earth", "metal", "water"];
const HAND = 9;
const COPIES = 3;

// By game and rule set.
const FORMATS = { chinchirorin: { 1: 1 }, dragon: { 1: 1, 2: 2 } };

const rulesetOf = ({ rules: { ruleset = 1 } }) => ruleset;

export const formatFits = (record) =>
  [record.format, rulesetOf(record)].every(Number.isInteger) &&
  FORMATS[record.game][rulesetOf(record)] === record.format;

const bytes = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

export const commitmentOf = (secret) => sha256.hex(bytes(secret));

// Each call of `draw` takes the next number in the match's sequence.
function chanceOf(record) {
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

function decides(thrown) {
  const dice = [...thrown].sort().join("");
  return thrown === "spill" || new Set(dice).size < 3 || dice === "123" || dice === "456";
}

function throwGo(draw, spillChance) {
  const go = [];
  do {
    const spilled = draw(10000) < spillChance;
    const dice = [draw(6) + 1, draw(6) + 1, draw(6) + 1].join("");
    go.push(spilled ? "spill" : dice);
  } while (go.length < 3 && !decides(go.at(-1)));
  return go;
}

// `wrongMove` counts from 1, and is 0 when every move follows.
export function checkDice(record) {
  const { draw, seats } = chanceOf(record);
  const banker = draw(seats);
  const throws = [];
  const follows = record.moves.map(({ seat, move, throws: recorded = [] }) => {
    const rightSeat = move !== "throw" || throws.length > 0 || seat === banker;
    const go = move === "throw" ? throwGo(draw, record.rules.spill_per_10000) : [];
    throws.push(...go);
    return rightSeat && JSON.stringify(go) === JSON.stringify(recorded);
  });
  return { wrongMove: follows.indexOf(false) + 1, facts: { throws } };
}

// Each side's ready triples, South's first.
function dealtHands(draw, levels) {
  const hands = [[], []];
  for (const level of levels) {
    const elements = [...ELEMENTS];
    for (const hand of hands) {
      const [element] = elements.splice(draw(elements.length), 1);
      hand.push(...Array(COPIES).fill(element + level));
    }
  }
  return hands;
}

function shuffledDeck(draw, topLevel, dealt) {
  const levels = [1, 2, 3, 4, 5].filter((level) => level <= topLevel);
  const deck = ELEMENTS.flatMap((element) =>
    levels.flatMap((level) => Array(COPIES).fill(element + level)),
  ).filter((card) => !dealt.includes(card));
  for (let place = deck.length - 1; place > 0; place--) {
    const other = draw(place + 1);
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  return deck;
}

// Takes out the oldest copy, and says whether there was one.
const spend = (cards, card) => cards.includes(card) && cards.splice(cards.indexOf(card), 1);

// A record does not list the deal, so the cards are followed from it through every move.
export function checkDeal(record) {
  const { draw } = chanceOf(record);
  const south = draw(2);
  const classic = rulesetOf(record) === 1;
  const hands = dealtHands(draw, classic ? [] : record.rules.dealt);
  const deck = shuffledDeck(draw, classic ? record.rules.top_level : 5, hands.flat());
  for (const hand of hands) hand.push(...deck.splice(0, HAND - hand.length));
  const facts = { south: [...hands[0]], north: [...hands[1]], deck: [...deck] };
  const piles = [[], []];
  let side = 0;
  let refilled = false;
  let claimable = null;
  let discarded = null;

  const follows = record.moves.map(({ seat, move }) => {
    const [verb, card] = move.split(" ");
    const [hand, pile, otherPile] = [hands[side], piles[side], piles[1 - side]];
    if (verb === "resign") return true;
    if (seat !== (south ^ side)) return false;
    if (!refilled && ["draw", "claim", "call", "summon", "discard"].includes(verb)) {
      hand.push(...deck.splice(0, HAND - hand.length));
      refilled = true;
    }
    switch (verb) {
      case "take":
        if (otherPile.indexOf(card) === otherPile.length - 1) claimable = null;
        return spend(otherPile, card) && hand.push(card);
      case "draw":
        return deck.length && hand.push(deck.shift());
      case "claim":
        return claimable && hand.push(otherPile.pop());
      case "call":
        return (
          !classic &&
          card !== claimable &&
          hand.filter((held) => held === card).length === COPIES - 1 &&
          (spend(pile, card) || spend(otherPile, card)) &&
          hand.push(card)
        );
      case "summon":
        return Array(COPIES).fill(card).every((copy) => spend(hand, copy));
      case "discard":
        discarded = card;
        return spend(hand, card) && pile.push(card);
      default:
        side = 1 - side;
        refilled = false;
        [claimable, discarded] = [discarded, null];
        return true;
    }
  });
  return { wrongMove: follows.findIndex((fine) => !fine) + 1, facts };
}
