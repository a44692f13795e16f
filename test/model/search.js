/** Plays many sequences from one seed, and shrinks those that break a rule. */
import fc from "fast-check";
import { PLAYABLE } from "./arguments.js";
import { HERO, NAMES, WORLDS } from "./cast.js";
import { REQUIRED_STATES } from "./reached.js";
import { improvise, replay } from "./sequence.js";
import { STEPS } from "./steps/all.js";

const weighted = (...choices) =>
  fc.oneof(...choices.map(([weight, value]) => ({ weight, arbitrary: fc.constant(value) })));

/** A plan leaves each step to be chosen, by its `seed`, once the steps before it have been played. */
const plans = fc.record({
  setup: fc.record({
    world: fc.constantFrom(...Object.keys(WORLDS)),
    linked: fc.subarray(NAMES),
    order: fc.shuffledSubarray(NAMES, { minLength: NAMES.length }),
    atDoor: fc.boolean(),
    tokenless: fc.oneof(
      { weight: 14, arbitrary: fc.constant([]) },
      { weight: 4, arbitrary: fc.subarray(NAMES, { minLength: 2 }) },
      { weight: 1, arbitrary: fc.constant(NAMES) },
    ),
  }),
  guest: weighted([13, undefined], [6, "alice"], [1, "gm2"]),
  secretly: weighted([14, []], [1, ["Python", "Thug"]], [1, ["Leech", "Python"]]),
  restart: weighted([24, false], [1, true]),
  length: fc.integer({ min: 3, max: 10 }),
  seed: fc.integer({ min: 1, max: 2 ** 30 }),
});

const USUAL = { linked: [HERO], order: NAMES, atDoor: false, tokenless: [], world: "ose-14" };

/** The fewest steps, in the most usual set-up, that still break this rule. Undefined if they do not break it again. */
async function shrink({ setup, steps }, rule) {
  let smallest;
  async function holds(sequence) {
    const run = await replay(sequence);
    const broken = run.broken.find((each) => each.rule === rule);
    if (broken) smallest = { sequence: { setup: sequence.setup, steps: run.steps }, ...broken };
    return !broken;
  }
  const property = fc.asyncProperty(fc.subarray(steps), (steps) => holds({ setup, steps }));
  await fc.check(property, { examples: [[steps]], numRuns: 1 });
  for (const [key, value] of smallest ? Object.entries(USUAL) : [])
    await holds({ ...smallest.sequence, setup: { ...smallest.sequence.setup, [key]: value } });
  return smallest;
}

/**
 * Gives how often each rule was `broken`, each move `played` and each state `reached`; the number of `steps`; and the
 * moves, kinds of step and states that were `missed`. The `failures` are shrunk: one for each rule whose name contains
 * `only`, and each kind of step that broke it.
 */
export async function search({ seed, sequences, only = "", onFailure }) {
  const [played, reached, broken, kinds, failures] = [{}, {}, {}, {}, []];
  const count = (counts, key) => (counts[key] = (counts[key] ?? 0) + 1);
  let steps = 0;
  for (const plan of fc.sample(fc.noBias(plans), { seed, numRuns: sequences })) {
    const run = await improvise(plan, played, reached);
    steps += run.steps.length;
    for (const name of run.played) count(played, name);
    for (const state of run.reached) count(reached, state);
    const [first] = run.broken;
    if (!first) continue;
    count(broken, first.rule);
    const last = first.rule === "nothing throws" ? {} : run.steps.at(-1);
    if (!first.rule.includes(only) || count(kinds, `${first.rule} ${last.move ?? last.do}`) > 1) continue;
    const whole = { sequence: { setup: run.setup, steps: run.steps }, ...first };
    failures.push(
      (await shrink(run, first.rule)) ?? { ...whole, text: `${first.text} (It did not happen again.)` },
    );
    onFailure?.(failures.at(-1));
  }
  const states = [...Object.keys(STEPS).map((kind) => `step ${kind}`), ...REQUIRED_STATES];
  const missed = [
    ...PLAYABLE.filter(({ name }) => !played[name]).map(({ name }) => `move ${name}`),
    ...states.filter((state) => !reached[state]),
  ];
  return { failures, broken, played, reached, steps, missed };
}

/** A step in a few words. */
export function describeStep({ do: kind, move, args, dice: _dice, ...rest }) {
  const words = JSON.stringify({ ...args, ...rest }).replace(/"|token:|item:/g, "");
  return `${kind === "ask" ? "" : `${kind} `}${move ? `${move} ` : ""}${words === "{}" ? "" : words}`.trim();
}

export function report({ rule, text, sequence }) {
  return [
    `Broken: ${rule}. ${text}`,
    `  ${sequence.steps.map(describeStep).join("; ")}`,
    `  npm run model -- --replay '${JSON.stringify(sequence)}'`,
  ].join("\n");
}
