/** The start dialog, from which a user starts a grapple or a brawl. */

import { NOBODY, participantAt } from "../../../referee/cards/participants";
import { decline } from "../../../referee/transport/client";
import { guessHands } from "../../../rules/brawl/hands";
import { openingWeapon } from "../../../rules/brawl/lineup";
import { attacksARound, controlDice, grapplingAttacks } from "../../../rules/control/control-dice";
import { holdsBy } from "../../../rules/control/holds";
import { holdable, isSmall } from "../../../rules/creatures/gear";
import { inReach } from "../../../rules/geometry/reach";
import { LIMITS } from "../../../rules/limits";
import { join } from "../../../rules/moves/brawl/join";
import { startBrawl } from "../../../rules/moves/brawl/start";
import { breakFree } from "../../../rules/moves/control/break-free";
import { grapple } from "../../../rules/moves/control/grapple";
import type { Creature } from "../../../rules/records";
import { refuse } from "../../../rules/refusal";
import { engaged } from "../../../world/actors/fighters";
import { owns } from "../../../world/documents";
import { readWorld } from "../../../world/snapshot";
import { houseRules } from "../../../world/storage/settings";
import { t } from "../../../world/text/text";
import { keepContinuity } from "../../drawing/continuity";
import type { Values } from "../../drawing/drawing";
import { markTokensOnHover } from "../../drawing/hover";
import { type Icon, iconOf } from "../../drawing/icons";
import { type FightView, openView } from "../../fight-view";
import { explainAll, perform, type Plan } from "../../requests";
import { advantageKeys, tableOptions, type TableOptions, typedNumber } from "../../table-options";
import { showFights } from "../fights/window";
import { shareOptions } from "../options";
import { showProfile } from "../profile";
import { showWindow } from "../window";
import { makeBackdrop, offersBackdrop } from "./backdrop";
import { type Choice, describeGrip, extraChoices } from "./extras";
import { brawlFields, carriedWeapons, correctionsIn, holdingIn } from "./form";
import { sharedActorNote, viewCandidates } from "./list";
import { brawlChart, grappleChart } from "./odds";
import { askStunt, STUNT_BUTTONS, viewStunt } from "./stunt";
import { candidatesFor, isOffMap } from "../../starting/candidates";
import {
  type Lineup,
  lineupOf,
  type Opening,
  planBrawl,
  planBreakFree,
  planGrapple,
  planJoin,
  planOpening,
  sidesToJoin,
} from "../../starting/groups";
import { isListed, type Sides, sidesOf, targetedIds, whatIsMissing } from "../../starting/selection";

function readLineup(sides: Sides): { fight: FightView; lineup: Lineup } {
  const fight = openView();
  const lineup = lineupOf(fight, sides);
  return { fight, lineup };
}

function namesOf(fight: FightView, creatures: Creature[]): string {
  return [...new Set(creatures)].map((each) => fight.nameOf(each)).join(", ");
}

function rescues(fight: FightView, lineup: Lineup): Choice[] {
  return lineup.defenders.flatMap((holder, index) =>
    holdsBy(fight, holder).flatMap(({ target }) => {
      const friend = fight.creature(target);
      if (!friend) return [];
      const own = friend === lineup.closers[0];
      const label = own ? t("Move.breakFree") : t("Start.freeFriend", { name: fight.nameOf(friend) });
      return {
        value: index ? `${target} ${holder.id}` : target,
        label:
          lineup.defenders.length > 1
            ? t("Start.pairing", { creature: label, target: fight.nameOf(holder) })
            : label,
        icon: iconOf(breakFree),
        plan: planBreakFree(fight, lineup, holder, friend),
      };
    }),
  );
}

function brawlChoices(fight: FightView, lineup: Lineup, values: Values): Choice[] {
  const corrections = correctionsIn(values, lineup);
  const joins = sidesToJoin(fight, lineup).map((side) => ({
    value: side.beside ? "joinWith" : "join",
    label: t("Move.join", { side: namesOf(fight, side.members) }),
    icon: iconOf(join),
    plan: planJoin(fight, lineup, side, (creature, first) => ({
      holding: holdingIn(values, lineup, creature),
      tackle: values.tackle === true,
      corrections: first ? corrections : [],
    })),
  }));
  if (joins.length) return joins;
  const plan = planBrawl(fight, lineup, (able) => ({ ...brawlFields(values, lineup, able), corrections }));
  return [{ value: "brawl", label: t("Move.brawl"), icon: iconOf(startBrawl), plan }];
}

/** Whether a number of attacks is worth showing on the button: more than one, and not one that would be refused. */
function isSeveral(times: unknown): times is number {
  return typeof times === "number" && Number.isInteger(times) && times > 1 && times <= LIMITS.times;
}

function choicesFor(
  fight: FightView,
  lineup: Lineup,
  values: Values,
): Record<"extras" | "control" | "brawl", Choice[]> {
  const attack = String(values.attack ?? "") || undefined;
  const grappling = (value: string, times?: number | string): Choice => ({
    value,
    label: isSeveral(times) ? t("Start.times", { times }) : t("Move.grapple"),
    icon: iconOf(grapple),
    plan: planGrapple(fight, lineup, { attack, times }),
  });
  const typed = typedNumber(values.times);
  const all = Math.min(...lineup.closers.map(attacksARound));
  const grapples = [
    grappling("grapple", typed),
    ...(all > 1 && typed === undefined ? [grappling("grappleAll", all)] : []),
  ];
  // With more targets than attackers, the button for all attacks comes first, since one attack reaches only one target.
  if (lineup.defenders.length > lineup.closers.length) grapples.reverse();
  const { controlPoints } = fight.rules;
  return {
    control: controlPoints ? [...grapples, ...rescues(fight, lineup)] : [],
    // A hold that is left from before Control Points were switched off can still be broken.
    extras: [...(controlPoints ? [] : rescues(fight, lineup)), ...extraChoices(fight, lineup)],
    brawl: brawlChoices(fight, lineup, values),
  };
}

/** Only the first choice has its reasons written out: why it is unavailable, or which creatures it leaves out. */
function viewChoices(choices: Choice[]): object {
  const { requests = [], skipped = [] } = choices[0]?.plan ?? {};
  const reasons = explainAll(skipped);
  return {
    buttons: choices.map(({ plan, ...choice }) => ({ ...choice, disabled: !plan.requests.length })),
    why: !requests.length && reasons,
    skipped: requests.length > 0 && reasons && t("Notice.skipped", { reasons }),
  };
}

type Brawler = Record<string, unknown> & { id: string; name: string };

function viewBrawler(fight: FightView, creature: Creature, index: number, isCloser: boolean): Brawler {
  const { id, actorState } = creature;
  const face = participantAt(id);
  const held = guessHands(creature);
  const known = fight.knows(creature);
  const mine = owns(game.user, id);
  return {
    id,
    index,
    name: fight.nameOf(creature),
    img: face && (!face.hidden || mine) ? face.img : NOBODY,
    limbs: actorState.profile.limbs,
    mayCorrect: mine,
    naturalWeapon: known && actorState.profile.naturalWeapon,
    holding: isCloser && holdable(creature).map((item) => ({ ...item, checked: held.includes(item.id) })),
    small:
      known && carriedWeapons(creature).map((weapon) => ({ ...weapon, checked: isSmall(creature, weapon) })),
  };
}

function viewControl(fight: FightView, lineup: Lineup, values: Values, choices: Choice[]): object {
  const { pairs } = planGrapple(fight, lineup);
  const only = lineup.closers.length === 1 ? lineup.closers[0] : undefined;
  const attacks = only
    ? grapplingAttacks(only).map((each) => ({ ...each, damage: controlDice(only, each.id) }))
    : [];
  const pairings = pairs.map(({ creature, target }) =>
    t("Start.pairing", { creature: fight.nameOf(creature), target: fight.nameOf(target) }),
  );
  return {
    ...viewChoices(choices),
    pairings: lineup.defenders.length > 1 && lineup.closers.length > 1 && pairings.join(", "),
    dice: only?.actorState.profile.controlDice,
    attacks: attacks.length > 1 && attacks,
    bars: grappleChart(fight, pairs[0], values),
  };
}

function viewBrawl(fight: FightView, lineup: Lineup, values: Values, choices: Choice[]): object {
  const enter = choices[0]?.value;
  if (enter !== "brawl")
    return { ...viewChoices(choices), enter, tackle: fight.rules.tackleBonus, joins: true };
  const { able } = planBrawl(fight, lineup);
  const armed = able.defenders.filter(openingWeapon);
  return {
    ...viewChoices(choices),
    enter,
    tackle: fight.rules.tackleBonus,
    armed: armed.length > 0 && t("Start.armed", { names: namesOf(fight, armed) }),
    bars: brawlChart(fight, lineup, able, values),
  };
}

function contextFor(sides: Sides, values: Values): object | undefined {
  const { fight, lineup } = readLineup(sides);
  const { closers, defenders } = lineup;
  if (!closers.length || !defenders.length) return undefined;
  const { extras, control, brawl } = choicesFor(fight, lineup, values);
  const far = closers.filter((each) => !defenders.some((target) => inReach(fight, each, target)));
  const everyone = [...closers, ...defenders].map((each, index) =>
    viewBrawler(fight, each, index, index < closers.length),
  );
  return {
    isGm: game.user.isGM,
    options: tableOptions,
    showsForce: tableOptions.force || "force" in values,
    closers: everyone.slice(0, closers.length),
    defenders: everyone.slice(closers.length),
    everyone,
    extras: extras.length > 0 && viewChoices(extras),
    stunt: viewStunt(fight, lineup, values),
    grip: closers[0] && describeGrip(fight, closers[0]),
    shared: everyone.flatMap(({ id, name }) => sharedActorNote(id, name) ?? []),
    offersBackdrop: offersBackdrop(lineup),
    warning:
      far.length > 0 &&
      t("Start.outOfReach", { names: namesOf(fight, far), target: namesOf(fight, defenders) }),
    control: fight.rules.controlPoints && viewControl(fight, lineup, values, control),
    brawl: fight.rules.brawlPoints && viewBrawl(fight, lineup, values, brawl),
  };
}

/** With no map, each row of the last list also has Grapple and Brawl, which spare a click where no option is wanted. */
function openingsFor({ rules }: FightView): { opening: Opening; label: string; icon: Icon }[] {
  return [
    {
      opening: "grapple" as const,
      label: t("Move.grapple"),
      icon: iconOf(grapple),
      isOn: rules.controlPoints,
    },
    { opening: "brawl" as const, label: t("Move.brawl"), icon: iconOf(startBrawl), isOn: rules.brawlPoints },
  ].filter(({ isOn }) => isOn);
}

function questionFor(fight: FightView, { closers, defenders }: Sides, offMap: boolean): string {
  const names = (ids: string[]): string => ids.map((id) => fight.nameOf({ id })).join(", ");
  if (defenders.length) return t("Start.whoAgainst", { target: names(defenders) });
  if (!closers.length) return t("Start.who");
  // With no selected token to look at, only the dialog can say who acts.
  return offMap ? t("Start.againstWhom", { creature: names(closers) }) : t("Start.whom");
}

function listContext(fight: FightView, sides: Sides, values: Values): object | undefined {
  const known = [...sides.closers, ...sides.defenders];
  if (known.length && !known.some((id) => fight.creature(id))) return undefined;
  const [fighting, offMap] = [engaged(), isOffMap(known)];
  return {
    ...viewCandidates(fight, candidatesFor(fight, sides), values, sides.closers[0]),
    question: questionFor(fight, sides, offMap),
    openings: offMap && known.length > 0 && openingsFor(fight),
    isFighting: known.length
      ? sides.closers.some((id) => isListed(fighting, id))
      : fighting.some((id) => owns(game.user, id)),
  };
}

/** The name of the start dialog, and of the button that opens it. With one rule set, only that set is named. */
export function startLabel(): string {
  const { brawlPoints, controlPoints } = houseRules();
  if (brawlPoints === controlPoints) return t("Button.engage");
  return t(brawlPoints ? "Move.brawl" : "Move.grapple");
}

/**
 * Opens the start dialog. If a side is empty, the dialog first lists creatures to pick from. A new target on the map
 * becomes the foe.
 */
export async function showStart(given: Sides): Promise<void> {
  const sides = { ...given };
  const { fight, lineup } = readLineup(sides);
  if (
    (sides.closers.length && !lineup.closers.length) ||
    (sides.defenders.length && !lineup.defenders.length)
  )
    return void (await perform({ ...lineup, requests: [] }));
  if (!fight.rules.brawlPoints && !fight.rules.controlPoints)
    return void decline(refuse("unavailable", "bothOff"));

  let selected = sides.closers;
  let targets = sides.defenders.length ? targetedIds() : [];

  /** `button` is a creature's id, and on a row's own Grapple or Brawl, that opening too. */
  async function pick(button: string): Promise<string | boolean> {
    const [id = "", pressed] = button.split(" ");
    const now = openView();
    const picked = { ...sides, [sides.closers.length ? "defenders" : "closers"]: [id] };
    const chosen = openingsFor(now).find(({ opening }) => opening === pressed);
    if (chosen) return play(planOpening(now, chosen.opening, picked));
    const refusal = lineupOf(now, picked).skipped.find(({ who }) => who?.creature === id);
    if (refusal) return explainAll([refusal]);
    Object.assign(sides, picked);
    if (!selected.length) selected = [id];
    return false;
  }

  let keys: Partial<TableOptions> = {};
  async function play(plan: Plan): Promise<string | true> {
    const result = await perform(plan, { ...tableOptions, ...keys });
    return result.ok || result.message;
  }

  /** Only a change of targets counts, since the foe may have come from the list or from the combat tracker. */
  function followTargets(): void {
    const now = targetedIds();
    const isNew = now.length !== targets.length || now.some((id) => !targets.includes(id));
    if (!isNew || !selected.length) return;
    targets = now;
    const next = sidesOf(selected, now);
    if (!next.defenders.length) return;
    const found = lineupOf(readWorld(), next);
    if (found.closers.length && found.defenders.length) Object.assign(sides, next);
    else void perform({ ...found, requests: [] });
  }

  await showWindow({
    name: "start",
    title: startLabel(),
    width: 520,
    takesFocus: true,
    context(now, values) {
      followTargets();
      return whatIsMissing(sides) ? listContext(now(), sides, values) : contextFor(sides, values);
    },
    onCreate(drawing) {
      const { root } = drawing;
      shareOptions(drawing);
      keepContinuity(root, "start");
      markTokensOnHover(root);
      root.addEventListener("click", (event) => (keys = advantageKeys(event)));
    },
    async onSubmit(values, button) {
      if (button === "fights") return showFights().then(() => true);
      if (whatIsMissing(sides)) return pick(button);
      if (button === "profile") return showProfile(sides.closers[0] ?? "").then(() => false);
      const now = readLineup(sides);
      if (button === "backdrop") return makeBackdrop(now.lineup);
      if (STUNT_BUTTONS.includes(button)) return askStunt(now.fight, now.lineup, values, button);
      const choice = Object.values(choicesFor(now.fight, now.lineup, values))
        .flat()
        .find(({ value }) => value === button);
      return choice ? play(choice.plan) : t("Refusal.stale");
    },
  });
}
