/** What an attack's English name says about it, for systems that mark neither natural nor small weapons. */

/** Matches any of the space-separated words whole, singular or plural. */
export function anyWord(words: string): RegExp {
  return new RegExp(`\\b(${words.replaceAll(" ", "|")})(e?s)?\\b`, "i");
}

const CLAWS = "claw talon pincer rend rake scratch paw tentacle";
const TEETH = "bite fang teeth jaw beak peck mandible maw tusk sting stinger";
const ARMS = "fist punch slam hand arm touch unarmed hug blow";
const BODY =
  "tail horn gore butt hoof hooves kick trample ram constrict\\w* squeeze crush pseudopod tendril tongue wing " +
  "breath gaze swarm drain";

const MADE = anyWord("\\w*sword \\w*axe \\w*bow blade dagger knife spear club mace staff hammer weapon");
const NATURAL = anyWord(`${CLAWS} ${TEETH} ${ARMS} ${BODY}`);
const SMALL_NATURAL = anyWord(`${CLAWS} ${TEETH}`);
const GRASPING = anyWord(`${CLAWS} ${ARMS}`);
const SMALL_MADE = anyWord(
  "dagger knife knives dirk stiletto shiv sickle hatchet blackjack sap hand.?axe axe,.hand short.?sword sword,.short",
);

/** A weapon that somebody made. */
export function looksMade(name: string): boolean {
  return MADE.test(name);
}

/** Part of a body. A "Hand axe" or a "Sword of the Claw" is not. */
export function looksNatural(name: string): boolean {
  return NATURAL.test(name) && !looksMade(name);
}

/** Fit for a Shank: a small weapon, claws or teeth. */
export function looksSmall(name: string): boolean {
  return (looksNatural(name) ? SMALL_NATURAL : SMALL_MADE).test(name);
}

/** Made with an arm or a foreleg, which come in pairs. */
export function looksGrasping(name: string): boolean {
  return GRASPING.test(name);
}
