/** Says what an accepted request meant, if the request was about a stunt, a house move or a registered move. */
import { brawlOf, stuntOf } from "./observe.js";
import { REGISTERED } from "./registered.js";
import { namedIn, resolve } from "./resolve.js";

/** A purchase need not name its target while the buyer has one foe. */
export function foeOf(view, name) {
  const { brawlers } = brawlOf(view, name);
  const own = brawlers.find((brawler) => brawler.name === name);
  return brawlers.find(({ side }) => side !== own.side).name;
}

function meaningOf({ step, before, accepted }) {
  const args = resolve(before, step.args);
  const [name, named] = namedIn([step.args.creature, step.args.target]);
  const house = before.houseMoves.find(({ id }) => id === (accepted === "spend" ? args.move : args.id));
  const registered = accepted === "spend" && REGISTERED[args.move];
  if (house || registered) {
    const { cost, effects, byCode } = registered || {};
    const terms = house ?? { unit: "bp", price: cost, attack: false, effects };
    const toward = byCode ? undefined : args.toward;
    return {
      ...terms,
      kind: house ? "house" : "registered",
      name,
      target: named ?? foeOf(before, name),
      toward,
    };
  }
  if (accepted === "spend") return undefined;
  if (accepted === "stunt") return { kind: "asking", name, target: named };

  const { target, unit, points, text, aim } = stuntOf(before, name) ?? {};
  if (accepted === "withdrawStunt" || args.allow === false) return { kind: "dropping", name, target };
  const { price = points, attack = unit === "cp", effects = {}, label = text, toward = aim?.toward } = args;
  return { kind: "ruling", name, target, unit, price, attack, effects, label, toward };
}

/**
 * Gives the deed's `kind`, its creature's `name` and its `target`. A deed that is played also has its terms, and
 * `lands` unless its attack missed.
 */
export function deedIn(change) {
  const isDeed = ["stunt", "withdrawStunt", "ruleStunt", "spend"].includes(change.accepted);
  const deed = isDeed ? meaningOf(change) : undefined;
  return deed?.effects ? { ...deed, lands: !change.facts.some(({ key }) => key === "miss") } : deed;
}
