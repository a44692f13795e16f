/** The states that a search must get to, or it has shown little. */
import { EFFECTS } from "./arguments.js";
import { wayBetween } from "./geometry.js";
import { brawlOf, clings, controlOn, partyOf, stuntOf, swallowerOf } from "./observe.js";
import { namedIn } from "./resolve.js";

const linking = ({ linked }) => (linked ? "linked" : "unlinked");

export const ANSWERS = ["withdrawn", "refused", "allowed", "lapsed"];
export const TROUBLES = [
  "behind a shut door",
  "in two combats",
  "in a rewound round",
  "on a deleted token",
  "undone after a deletion",
  "from a belly",
  "on the swallowed",
];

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
  ...ANSWERS.map((answer) => `stunt ${answer}`),
  ...Object.keys(EFFECTS).map((effect) => `effect ${effect}`),
  ...["bp", "cp"].flatMap((unit) => [
    ...["hit", "missed", "needed no hit"].map((how) => `${unit} stunt ${how}`),
    `${unit} move kept`,
    `${unit} house move`,
  ]),
  ...TROUBLES.map((trouble) => `house move ${trouble}`),
  "house move missed",
  "stunt while switched off",
  "private stunt",
  "ruling undone",
  "keep undone",
  "captive freed",
  "brawler ejected",
  "push into the wall",
  "hostage dragged",
  "shove that pushes",
  "long throw",
  "lift",
  "lift to another scene",
  "fall",
  "fall that hurts",
  "fall undone",
  "fall left to the system",
];

const undoneIn = ({ before, after }) =>
  after.records.filter(
    ({ id, state }) =>
      state === "undone" && before.records.some((old) => old.id === id && old.state === "done"),
  );

function* houseMoveStates({ before, deed, run }) {
  const [own, its] = [deed.name, deed.target].map((name) => before.creatures[name].place);
  const isRewound = (combat) =>
    run.steps.findLast((step) => step.do === "round" && step.combat === combat)?.by < 0;
  yield deed.lands ? `${deed.unit} house move` : "house move missed";
  if (before.doorShut && own && its && wayBetween(before, own, its) === "walled")
    yield "house move behind a shut door";
  if (before.combats.length > 1) yield "house move in two combats";
  if (before.combats.some(({ name }) => isRewound(name))) yield "house move in a rewound round";
  if (swallowerOf(before, deed.name)) yield "house move from a belly";
  if (swallowerOf(before, deed.target)) yield "house move on the swallowed";
}

function* stuntStates(change) {
  const { step, before, after, accepted, deed, facts, result, goesBack, added } = change;
  const isGone = (name) => !before.creatures[name].uuid;
  if (accepted === "withdrawStunt") yield "stunt withdrawn";
  else if (accepted === "ruleStunt") yield `stunt ${deed.kind === "ruling" ? "allowed" : "refused"}`;
  else if (!goesBack && before.stunts.some(({ name }) => !stuntOf(after, name))) yield "stunt lapsed";
  if (step.args?.id?.startsWith("house:") && result && namedIn(step.args).some(isGone))
    yield "house move on a deleted token";
  for (const { name, facts: told } of undoneIn(change)) {
    if (name === "ruleStunt" || name === "fall") yield name === "fall" ? "fall undone" : "ruling undone";
    if (after.houseMoves.length < before.houseMoves.length) yield "keep undone";
    const { target } = told.find(({ key }) => key === "houseMove")?.who ?? {};
    if (target && !before.present.some(({ uuid }) => uuid === target))
      yield "house move undone after a deletion";
  }
  if (!deed) return;
  if (!before.settings.stunts && deed.kind !== "registered") yield "stunt while switched off";
  if (after.cards.some(({ id, whisper }) => id === added[0]?.card && whisper.length)) yield "private stunt";
  if (deed.kind === "house") yield* houseMoveStates(change);
  if (deed.kind === "ruling") {
    yield `${deed.unit} stunt ${deed.attack ? (deed.lands ? "hit" : "missed") : "needed no hit"}`;
    if (step.args.keep) yield `${deed.unit} move kept`;
  }
  if (!deed.lands) return;
  for (const effect of Object.keys(deed.effects)) yield `effect ${effect}`;
  if (deed.effects.frees && before.holds.some(({ holder }) => holder === deed.target)) yield "captive freed";
  if (deed.effects.ejects && brawlOf(before, deed.target)) yield "brawler ejected";
  if (facts.some(({ key }) => key === "hitsBarrier")) yield "push into the wall";
}

function* movingStates({ step, before, after, accepted, facts }) {
  const told = (key) => facts.find((fact) => fact.key === key);
  const isHostage = ({ target, kind, stored }) =>
    kind === "dragged" && !stored.forced && 2 * controlOn(after, target) <= after.creatures[target].maxHp;
  if (step.do === "walk" && after.holds.some((hold) => isHostage(hold) && hold.holder === step.who))
    yield "hostage dragged";
  if (told("shove") && told("pushes")) yield "shove that pushes";
  if (told("hurls")?.data.feet > 20) yield "long throw";
  if (told("systemFalls")) yield "fall left to the system";
  if (accepted === "fall") yield told("damage") ? "fall that hurts" : "fall";
  for (const { name, place } of after.present.filter(({ marks }) => marks.lifted))
    yield place.scene === before.creatures[name].place?.scene ? "lift" : "lift to another scene";
}

export function* statesIn(change) {
  const { step, before, after, facts } = change;
  yield* stuntStates(change);
  yield* movingStates(change);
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
