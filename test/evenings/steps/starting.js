/** Starting a fight: by the start dialog, a chat command or a macro. */

import { ENTER_BESIDE_OTHERS } from "../landmarks.js";
import { fighters, forGm } from "./appetite.js";
import { fieldsIn, pressEnterIn } from "./enter.js";
import { fillIn } from "./forms.js";
import { runMacro } from "./macros.js";
import { names, onMap, select, target } from "./map.js";

/**
 * A holder often reaches for a second victim, whoever has just surrendered is often picked on again, and now and
 * then someone who is down is picked too.
 */
export async function takeSides(evening, seat, most = 3) {
  const { chance, truth } = evening;
  const howMany = (odds) => (chance.maybe(odds) ? chance.between(Math.min(2, most), most) : 1);
  const fitness = ({ id }) => (truth.isDown(id) ? 0.1 : 1);
  const holds = ({ id }) => truth.holds.some(({ holder }) => holder === id);
  const gaveUp = ({ body }) =>
    truth.standing.findLast(({ actors }) => actors.includes(body))?.name === "tapOut";
  const appeal = (each) => (gaveUp(each) ? 12 : 1) * (each.owner && seat.isGm ? 3 : 1);
  const closers = chance.several(
    truth.creatures.filter((each) => seat.owns(each)),
    howMany(0.25),
    (each) => fitness(each) * (each.owner ? 0.3 : 1) * (holds(each) ? 3 : 1),
  );
  const defenders = chance.several(
    truth.creatures.filter((each) => !closers.includes(each) && (seat.isGm || !each.hidden)),
    howMany(0.15),
    (each) => fitness(each) * appeal(each) * (each.hidden && closers[0].hidden ? 6 : 1),
  );
  evening.note(`${seat.name} selects ${names(closers)}, and targets ${names(defenders)}`);
  await select(seat, closers);
  await target(seat, defenders);
  return closers;
}

/** How much a user wants each of the start dialog's buttons, where it is not 1.5. */
const APPETITE = {
  grapple: 1,
  seize: 3,
  tieUp: 4,
  gag: 2,
  untie: 4,
  carry: 4,
  tearFree: 4,
  stunt: 0.1,
  backdrop: 0.5,
  details: 0,
  fights: 0,
  profile: 0,
};

/** Whether anything has happened since the user's window was opened. */
export function isOvertaken({ truth }, { startedAt }) {
  return truth.actions.length > startedAt.actions.length || truth.hasUndoneSince(startedAt);
}

/** `wanted` is the kind of button that the user came for. */
export async function finishStart(evening, seat, wanted = undefined) {
  const buttons = seat.controls("start").filter(({ type, live }) => type === "button" && live);
  const isStunt = seat.controls("start").some(({ name, value }) => name === "text" && value);
  const button =
    evening.chance.pick(buttons, ({ kind }) =>
      wanted ? kind === wanted : isStunt && kind.startsWith("stunt"),
    ) ?? evening.chance.pick(buttons, ({ kind }) => evening.taste(kind) * (APPETITE[kind] ?? 1.5));
  const options = { overtaken: isOvertaken(evening, seat) };
  const byEnter = evening.chance.maybe(wanted && evening.wanted.has(ENTER_BESIDE_OTHERS) ? 1 : 0.2);
  const suits = ({ name, type }) => (name === "text" ? (isStunt ? 100 : 0.5) : type === "text" ? 4 : 1);
  const field = byEnter && evening.chance.pick(fieldsIn(seat, "start"), suits);
  if (field) await pressEnterIn(evening, seat, field, options);
  else if (button) await evening.press(seat, button, options);
  await evening.settle([seat]);
  if (!seat.has("start") || seat.has("aim")) return;
  evening.note(`${seat.name} closes the start dialog`);
  await seat.click("#clinch-start [data-action=close]");
}

async function askForStart(evening, seat, closer) {
  const row = evening.truth.combat?.combatants.find(({ tokenId }) => closer.id.endsWith(tokenId));
  const isClear = await seat.canSee(onMap(closer));
  const way = evening.chance.pick(
    ["HUD", "key", "tracker"],
    (each) => ({ HUD: isClear, key: true, tracker: Boolean(row) })[each],
  );
  evening.note(`${seat.name} opens the start dialog by the ${way}`, way);
  if (way === "key") return seat.leaveFields().then(() => seat.key("KeyG"));
  await seat.click(way === "HUD" ? onMap(closer) : `#combat [data-combatant-id="${row._id}"]`, {
    button: "right",
  });
  await evening.settle([seat]);
  await seat.click(
    way === "HUD" ? ".clinch-hud" : { selector: "#context-menu button", text: "Grapple or brawl" },
  );
}

export async function openStart(evening, seat, [closer]) {
  await askForStart(evening, seat, closer);
  await evening.settle([seat], "start");
  seat.startedAt = evening.truth;
}

async function startByList(evening, seat) {
  const { chance, truth } = evening;
  const closer = chance.pick(truth.creatures, (each) => seat.owns(each) && !truth.fightsOf(each.id).length);
  evening.note(`${seat.name} selects ${closer.key}, and targets nobody`);
  await select(seat, [closer]);
  await seat.leaveFields();
  for (const id of seat.screen.targeted) {
    await seat.hover(onMap({ id }));
    await seat.key("Shift+KeyT");
  }
  await seat.key("KeyG");
  await evening.settle([seat], "start");
  seat.startedAt = evening.truth;
  const listed = chance.pick(seat.controls("start"), ({ kind }) => kind === "listed");
  if (listed) await evening.press(seat, listed);
  await evening.settle([seat]);
  await finishStart(evening, seat);
}

const OPTIONS = ["modifier", "surprise", "tackle", "advantage", "disadvantage", "times"];

async function startByDialog(evening, seat) {
  const { chance } = evening;
  await openStart(evening, seat, await takeSides(evening, seat));
  const details = seat.controls("start").find(({ kind }) => kind === "details");
  if (details && chance.maybe(0.25)) {
    await evening.press(seat, details);
    await evening.settle([seat]);
  }
  const fields = seat.controls("start").filter(({ name, folded }) => !folded && OPTIONS.includes(name));
  const field = chance.pick(fields, ({ name }) => (name === "times" ? 8 : 1));
  if (field && chance.maybe(0.6)) {
    await fillIn(
      evening,
      seat,
      field,
      String(field.name === "times" ? chance.between(2, 3) : chance.between(3, 10)),
    );
    if (chance.maybe(0.3)) return evening.lookAway(seat);
    await evening.settle([seat]);
  }
  await finishStart(evening, seat);
}

async function startAtOnce(evening, seat) {
  await takeSides(evening, seat);
  const name = evening.chance.pick(["Grapple", "Brawl"], (each) => evening.taste(each.toLowerCase()));
  if (evening.chance.maybe(0.6)) return runMacro(evening, seat, name);
  const command = `/${name.toLowerCase()}`;
  evening.note(`${seat.name} enters ${command}`, command);
  await seat.click("#chat-message");
  await seat.type(`${command}\n`);
}

async function gangUp(evening, seat) {
  const { chance, truth } = evening;
  const gang = chance.several(
    truth.creatures,
    chance.between(2, 4),
    ({ id, owner }) => !owner && !truth.isDown(id),
  );
  const victims = chance.several(
    truth.creatures,
    chance.between(1, 2),
    (each) => !gang.includes(each) && (each.owner ? 6 : 1),
  );
  evening.note(`gm selects ${names(gang)}, and targets ${names(victims)}`, "gang");
  await select(seat, gang);
  await target(seat, victims);
  await runMacro(evening, seat, "Grapple");
}

/** The fewer fights there are, and the fewer of the user's own, the more a new one is wanted. */
function restlessness(evening, seat) {
  const { holds, brawls, creatures } = evening.truth;
  if (!creatures.some((each) => seat.owns(each) && !evening.truth.isDown(each.id))) return 0.1;
  return (fighters(evening, seat).length ? 6 : 12) / (1 + holds.length + brawls.length);
}

const anyIdle = ({ truth }, seat) =>
  truth.creatures.some((each) => seat.owns(each) && !truth.fightsOf(each.id).length);

export const STARTING_STEPS = [
  { play: startByDialog, weigh: restlessness },
  { play: startAtOnce, weigh: (evening, seat) => restlessness(evening, seat) / 2 },
  {
    play: startByList,
    weigh: (evening, seat) =>
      anyIdle(evening, seat) && (restlessness(evening, seat) * evening.novelty("listed")) / 5,
  },
  {
    play: gangUp,
    weigh: forGm(
      (evening) =>
        evening.truth.creatures.some(({ id, owner }) => !owner && !evening.truth.isDown(id)) &&
        evening.novelty("gang"),
    ),
  },
];
