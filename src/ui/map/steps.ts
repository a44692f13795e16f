/**
 * Stops a step by mouse or keyboard that would break the walker's own hold, and asks what to do: Drag, Let go or
 * Stay. One window asks about every step that is waiting.
 */

import { openAction } from "../../referee/action";
import { holdOn } from "../../rules/control/holds";
import { victimsLostBy, type Walk } from "../../rules/movement/parting";
import { canWalk } from "../../rules/movement/walking";
import { drag } from "../../rules/moves/control/drag";
import { isOffered } from "../../rules/moves/define";
import type { Pair } from "../../rules/records";
import { refuse, type Verdict } from "../../rules/refusal";
import { fighters, isAmong } from "../../world/actors/fighters";
import { tokenAt, type TokenDoc } from "../../world/documents";
import { showError } from "../../world/failure";
import { placeOf } from "../../world/map/terrain";
import { isStepByHand, type Movement, repeatMovement, routeOf } from "../../world/map/token-moves";
import { same } from "../../world/storage/compare";
import { t } from "../../world/text/text";
import { whyNot } from "../buttons/button";
import { redrawSoon } from "../drawing/live";
import { type FightView, openView } from "../fight-view";
import { type MoveRequest, perform } from "../requests";
import { showWindow } from "../windows/window";

/** A step that Clinch has stopped. */
interface StoppedStep extends Walk {
  movement: Movement;
  /** The selected tokens that take the same step, and so are not left behind. */
  companions: string[];
}

/** A hold that a step would break. */
interface Loss {
  pair: Pair;
  canDrag: boolean;
  /** Why dragging would not keep the hold, at a table that plays with dragging. */
  obstacle?: Verdict;
}

/** By token, the steps that the open window asks about. A token's newest step replaces its earlier one. */
let waiting: Map<string, StoppedStep> | undefined;

function companionsOf(fight: FightView): string[] {
  const selected = canvas.tokens?.controlled.flatMap(({ document }) => fight.creature(document.uuid) ?? []);
  return (selected ?? []).filter((each) => game.user.isGM || !canWalk(fight, each)).map(({ id }) => id);
}

function lossesOf(fight: FightView, step: StoppedStep): Loss[] {
  const creature = fight.creature(step.walker);
  const lost = victimsLostBy(openAction(), step).filter((id) => !step.companions.includes(id));
  if (!creature || !lost.length) return [];
  const pairs = lost.flatMap((id) => fight.creature(id) ?? []).map((target) => ({ creature, target }));
  if (!isOffered(fight, drag)) return pairs.map((pair) => ({ pair, canDrag: false }));

  const refusalOf = (pair: Pair): Verdict =>
    holdOn(fight, creature, pair.target)?.kind === "held"
      ? drag.check(fight, { ...pair, on: true })
      : undefined;
  const draggable = pairs.filter((pair) => !refusalOf(pair)).map(({ target }) => target.id);
  const snagged = victimsLostBy(openAction(), step, draggable);
  return pairs.map((pair) => {
    const obstacle =
      refusalOf(pair) ??
      (snagged.includes(pair.target.id) ? refuse("unavailable", "cannotFollow", pair) : undefined);
    return { pair, canDrag: !obstacle, obstacle };
  });
}

/** A step is out of date once its token has been moved in any other way, or deleted. */
function isCurrent({ walker, movement }: StoppedStep): boolean {
  const token = tokenAt(walker);
  return token !== undefined && same(placeOf(token), placeOf(token, movement.origin));
}

function lossesIn(fight: FightView, steps: Map<string, StoppedStep>): Loss[] {
  return [...steps.values()].filter(isCurrent).flatMap((step) => lossesOf(fight, step));
}

function viewQuestion(fight: FightView, losses: Loss[]): object | undefined {
  if (!losses.length) return undefined;
  const canDrag = losses.some((loss) => loss.canDrag);
  const cure = game.user.isGM && t("Step.setting", { setting: t("Setting.dragTier") });
  return {
    losses: losses.map(({ pair, obstacle }) => ({
      text: t("Step.loses", { creature: fight.nameOf(pair.creature), target: fight.nameOf(pair.target) }),
      why: obstacle && t("Step.noDrag", { reason: whyNot(fight, obstacle) ?? "" }),
      cure: (obstacle?.key === "dragLoose" && cure) || "",
    })),
    canDrag,
    isMixed: canDrag && losses.some((loss) => !loss.canDrag),
  };
}

/** Plays the answer as one press, and then takes the steps. A step that would still break a hold asks again. */
async function goAhead(steps: Map<string, StoppedStep>, drags: boolean): Promise<void> {
  const requests = lossesIn(openView(), steps).map(({ pair, canDrag }): MoveRequest =>
    drags && canDrag ? { action: "drag", fields: { ...pair, on: true } } : { action: "letGo", fields: pair },
  );
  if (requests.length && !(await perform({ requests, chained: true })).ok) return;
  if (game.paused && !game.user.isGM) return;
  for (const { walker, movement } of [...steps.values()].filter(isCurrent)) {
    const token = tokenAt(walker);
    if (token) repeatMovement(token, movement).catch(showError);
  }
}

function ask(steps: Map<string, StoppedStep>): Promise<void> {
  const stopWaiting = (): void => void (waiting === steps && (waiting = undefined));
  return showWindow({
    name: "step",
    title: t("Step.title"),
    width: 380,
    takesFocus: true,
    context: (fight) => viewQuestion(fight(), lossesIn(fight(), steps)),
    onSubmit(_values, answer) {
      stopWaiting();
      if (answer !== "stay") goAhead(steps, answer === "drag").catch(showError);
      return true;
    },
    onClose: stopWaiting,
  }).catch((error: unknown) => {
    stopWaiting();
    showError(error);
  });
}

/** Returns false to stop the move. With no GM connected nobody could play the answer, so the step goes ahead. */
export function askBeforeStep(token: TokenDoc, movement: Movement): boolean {
  if (!isStepByHand(movement) || !game.users.activeGM || !isAmong(fighters(), token)) return true;
  const fight = openView();
  const path = routeOf(movement).map((waypoint) => placeOf(token, waypoint));
  const step = { walker: token.uuid, path, movement, companions: companionsOf(fight) };
  if (!lossesOf(fight, step).length) return true;
  if (waiting) waiting.set(step.walker, step);
  else void ask((waiting = new Map([[step.walker, step]])));
  redrawSoon();
  return false;
}
