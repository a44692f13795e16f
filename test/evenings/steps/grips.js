/** Monsters that grab, restraints and prisoners. */

import { find } from "../screen.js";
import { chooseOffer, forGm } from "./appetite.js";
import { fieldsIn, pressEnterIn } from "./enter.js";
import { fillIn } from "./forms.js";
import { runMacro, typeNumber } from "./macros.js";
import { faceOff, target } from "./map.js";
import { finishStart, isOvertaken, openStart } from "./starting.js";

function grabbers({ truth }) {
  return truth.creatures.filter(({ id, grip }) => grip && !truth.isDown(id));
}

function chooseVictim({ chance, truth }, holder) {
  const appeal = ({ id, owner }) => (owner ? 4 : 1) * (truth.isDown(id) ? 0.1 : 1);
  return chance.pick(truth.creatures, (each) => each !== holder && appeal(each));
}

/** The table has no sheets, so the monster's own roll is staged. */
async function seize(evening, seat) {
  const { chance } = evening;
  const monster = chance.pick(grabbers(evening), ({ grip }) =>
    grip.squeeze ? (evening.wanted.size ? 20 : 2) : 1,
  );
  await faceOff(evening, seat, monster, chooseVictim(evening, monster));
  if (chance.maybe(0.5)) {
    await openStart(evening, seat, [monster]);
    return finishStart(evening, seat, "seize");
  }
  evening.note(`${monster.key} attacks from its sheet`, "sheet roll");
  const roll = await seat.page.evaluate(async (id) => {
    const speaker = ChatMessage.getSpeaker({ token: fromUuidSync(id) });
    return (await new Roll("1d20 + 4").toMessage({ speaker })).id;
  }, monster.id);
  await evening.settle([seat]);
  const button = chooseOffer(evening, seat, ({ message, data }) => message === roll && data.move);
  if (!button) throw new Error(`The roll of ${monster.key} has no Seize button.`);
  await evening.press(seat, button);
}

/** The GM gives a monster enough CP to swallow its victim, or to have it at its mercy. */
async function overpower(evening, seat) {
  const monster = evening.chance.pick(grabbers(evening), ({ grip }) => (grip.swallow ? 4 : 1));
  const victim = chooseVictim(evening, monster);
  await faceOff(evening, seat, monster, victim);
  await runMacro(evening, seat, "Set CP");
  await typeNumber(evening, seat, victim.maxHp - 5);
  await evening.settle([seat]);
  const button = chooseOffer(evening, seat, ({ kind, live }) => kind === "swallow" && live);
  const odds = evening.wanted.size ? Number(evening.wanted.has("a swallow")) : 0.7;
  if (button && !seat.has("prompt") && evening.chance.maybe(odds)) await evening.press(seat, button);
}

export async function finishRestrain(evening, seat) {
  const isFilledIn = seat.controls("restrain").every(({ type, value }) => type === "button" || value);
  const button = evening.chance.pick(
    seat.controls("restrain"),
    ({ type, live, value }) => type === "button" && live && isFilledIn === (value === "other"),
  );
  if (button) {
    const options = { overtaken: isOvertaken(evening, seat) };
    const field = isFilledIn && evening.chance.maybe(0.6) && evening.chance.pick(fieldsIn(seat, "restrain"));
    await (field ? pressEnterIn(evening, seat, field, options) : evening.press(seat, button, options));
    await evening.settle([seat]);
  }
  if (!seat.has("restrain")) return;
  evening.note(`${seat.name} closes the Restrain window`);
  await seat.click("#clinch-restrain [data-action=close]");
}

async function restrain(evening, seat) {
  const { chance } = evening;
  const first = chooseVictim(evening);
  const victims = chance.maybe(0.3) ? [first, chooseVictim(evening, first)] : [first];
  evening.note(`gm targets ${victims.map(({ key }) => key).join(" and ")}`);
  await target(seat, victims);
  await runMacro(evening, seat, "Restrain");
  await evening.settle([seat], "restrain");
  seat.startedAt = evening.truth;
  if (chance.maybe(0.25)) {
    const texts = { name: "Vines", cp: chance.pick(["7", "2d4"]), ac: "9" };
    for (const field of seat.controls("restrain").filter(({ type }) => type !== "button")) {
      await fillIn(evening, seat, find(seat.screen, field), texts[field.name]);
      await evening.settle([seat]);
    }
    if (chance.maybe(0.5)) return evening.lookAway(seat);
  }
  await finishRestrain(evening, seat);
}

/** What this user's creatures might do for, or to, one that is helpless or bound. */
function errands({ truth }, seat) {
  const able = truth.creatures.filter((each) => seat.owns(each) && !truth.isDown(each.id));
  return truth.creatures
    .filter(({ hidden }) => seat.isGm || !hidden)
    .flatMap((other) => {
      const { id, marks } = other;
      const kinds = [
        truth.isAtMercy(id) && !marks.dead && ["carry", truth.isTied(id) ? "gag" : "tieUp"],
        truth.isTied(id) ? "untie" : marks.restraints.length > 0 && "tearFree",
      ];
      return kinds
        .flatMap((kind) => kind || [])
        .flatMap((kind) =>
          able.filter((each) => each !== other).map((creature) => ({ kind, creature, other })),
        );
    })
    .filter(({ kind, creature }) => kind !== "untie" || !truth.cpOn(creature.id));
}

async function seeToPrisoner(evening, seat) {
  const { kind, creature, other } = evening.chance.pick(
    errands(evening, seat),
    (each) => evening.novelty(each.kind) * evening.taste(each.kind),
  );
  await faceOff(evening, seat, creature, other);
  await openStart(evening, seat, [creature]);
  await finishStart(evening, seat, kind);
}

async function strain(evening, seat) {
  await evening.press(seat, chooseOffer(evening, seat, tears));
}

function tears({ kind, live }) {
  return kind === "tearFree" && live;
}

function urgeToSeeTo(evening, seat) {
  return Math.max(0, ...errands(evening, seat).map(({ kind }) => evening.novelty(kind)));
}

const withGrabber = (weigh) => forGm((evening) => grabbers(evening).length > 0 && weigh(evening));

export const GRIP_STEPS = [
  { play: seize, weigh: withGrabber((evening) => evening.novelty("seize")) },
  { play: overpower, weigh: withGrabber((evening) => evening.novelty("swallow") * 0.7) },
  { play: restrain, weigh: forGm((evening) => evening.novelty("restrain") * 0.7) },
  {
    play: strain,
    weigh: (evening, seat) => seat.screen.controls.some(tears) && evening.novelty("tearFree") * 1.5,
  },
  { play: seeToPrisoner, weigh: urgeToSeeTo },
];
