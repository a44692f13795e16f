/** The states that a search must get to, or it has shown little. */
import { brawlOf, clings, partyOf, swallowerOf } from "./observe.js";

const linking = ({ linked }) => (linked ? "linked" : "unlinked");

export const REQUIRED_STATES = [
  ...["held", "dragged", "carried", "swallowed", "clinging"].flatMap((kind) =>
    ["linked", "unlinked"].flatMap((link) => [`${kind} by ${link}`, `${link} ${kind}`]),
  ),
  "squeeze",
  "digestion",
  "lock",
  "choke",
  "stun",
  "open save",
  "overdue save",
  "restraint",
  "dogpile",
  "two combats",
  "hold on a backdrop",
  "brawl on a backdrop",
  "fight back on a map",
  "hold with no token",
  "hold with one token",
  "brawl on no scene",
  "fighter given a token",
  "a squeezer's round without grips",
];

export function* statesIn({ step, before, after, facts }) {
  yield `step ${step.do}`;
  for (const hold of after.holds) {
    const kind = clings(after, hold) ? "clinging" : hold.kind;
    yield `${kind} by ${linking(after.creatures[hold.holder] ?? {})}`;
    yield `${linking(after.creatures[hold.target])} ${kind}`;
    if (hold.kind === "swallowed" && swallowerOf(after, hold.holder)) yield "belly in a belly";
    if (brawlOf(after, hold.target)) yield "hold in a brawl";
  }
  const isParked = (view, name) => view.creatures[name].unplaced && view.creatures[name].place;
  if (after.holds.some(({ target }) => isParked(after, target))) yield "hold on a backdrop";
  if (after.present.some(({ name }) => isParked(after, name) && brawlOf(after, name)))
    yield "brawl on a backdrop";
  if (after.holds.some(({ target }) => isParked(before, target) && !after.creatures[target].unplaced))
    yield "fight back on a map";
  for (const { holder, target } of after.holds) {
    const tokens = [holder, target].filter((name) => after.creatures[name]?.place).length;
    if (tokens < 2) yield `hold with ${tokens ? "one" : "no"} token`;
  }
  if (after.brawls.some(({ scene }) => !scene)) yield "brawl on no scene";
  if (step.do === "giveToken" && partyOf(after, step.who).length > 1) yield "fighter given a token";
  const tells = (...keys) => facts.some(({ key }) => keys.includes(key));
  const bears = (kind) => after.present.some(({ marks }) => marks[kind]);
  if (tells("squeezes", "drains")) yield "squeeze";
  if (tells("digests")) yield "digestion";
  if (bears("locks")) yield "lock";
  if (bears("suffocating")) yield "choke";
  if (bears("stunned")) yield "stun";
  if (bears("saving")) yield "open save";
  if (tells("saveOverdue")) yield "overdue save";
  if (bears("restraints")) yield "restraint";
  if (after.brawls.some(({ brawlers }) => brawlers.length > 2)) yield "dogpile";
  const hasSqueezer = after.holds.some(({ holder }) => after.creatures[holder]?.profile?.squeeze);
  if (!after.grips && hasSqueezer && step.do === "round") yield "a squeezer's round without grips";
  if (after.combats.length > 1) yield "two combats";
}
