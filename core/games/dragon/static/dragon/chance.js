// Works a duel's deal out again from its secret.

import { chanceOf, rulesetOf } from "../replay/chance.js";

export const GAME = "dragon";
// By rule set.
export const FORMATS = { 1: 1, 2: 2 };

const ELEMENTS = ["wood", "fire", "earth", "metal", "water"];
const HAND = 9;
const COPIES = 3;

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
// The arena is not looked at.
export function follow(record) {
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
      case "forfeit":
        return true;
      default:
        side = 1 - side;
        refilled = false;
        [claimable, discarded] = [discarded, null];
        return true;
    }
  });
  return { wrongMove: follows.findIndex((fine) => !fine) + 1, facts };
}
