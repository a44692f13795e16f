/** No card that a player is shown names a hidden creature, or tells of a fight that the GM has kept private. */
import { TRICK } from "../arguments.js";
import { HERO, NAMES } from "../cast.js";
import { partyOf } from "../observe.js";
import { namedIn } from "../resolve.js";

const PLAYER = "userAlice0000003";

/** Foundry draws a whispered message for everyone if it has rolls. */
const isShown = ({ whisper, hasRolls }) => !whisper.length || whisper.includes(PLAYER) || hasRolls;

const mentions = (card, name) => (card?.content ?? "").split(name).length - 1;

export function secrecy() {
  /** The creatures that a private request has named, and those that anything public has involved. */
  const [named, exposed] = [new Set(), new Set([HERO])];
  return function* ({ step, before, after, accepted, restored, wasDisturbed, facts, run, deed }) {
    if (accepted || restored || wasDisturbed) {
      const names = namedIn(step.args);
      const tellsNothing = !step.args.rollMode && ["ruleStunt", "fall"].includes(step.move);
      for (const name of tellsNothing ? [] : names) (step.args.rollMode ? named : exposed).add(name);
      // A move that reaches a creature it did not name, as a throw can, has brought that one into its fight.
      const reached = facts.flatMap(({ who = {} }) => Object.values(who));
      if (names.some((name) => exposed.has(name)) && step.move !== "playFor" && step.move !== "exchange")
        for (const uuid of reached) exposed.add(run.observer.nameOf(uuid));
    }
    for (const name of exposed) for (const member of partyOf(after, name)) exposed.add(member);
    for (const name of exposed) for (const member of partyOf(before, name)) exposed.add(member);

    for (const card of after.cards.filter(isShown)) {
      const old = before.cards.find(({ id }) => id === card.id);
      const pair = deed ? [deed.name, deed.target] : [];
      const isSecret = pair.length > 0 && pair.every((name) => named.has(name) && !exposed.has(name));
      if (isSecret && [TRICK, ...pair].some((word) => mentions(card, word) > mentions(old, word)))
        yield ["private fights are not told", `A player's card tells of the stunt of ${deed.name}.`];
      for (const name of NAMES.filter((each) => mentions(card, each) > mentions(old, each))) {
        const isFighting = [before, after].some((view) => partyOf(view, name).length > 1);
        if (before.creatures[name].hidden && after.creatures[name].hidden)
          yield ["the hidden are not named", `A player's card names ${name}.`];
        else if (isFighting && named.has(name) && !exposed.has(name))
          yield ["private fights are not told", `A player's card names ${name}.`];
      }
    }
  };
}
