import { advantageOf } from "../rules/dice/d20";
import type { ActionContext, Consequence, LogEntry, Rolled } from "../rules/fight-state";
import { maybe } from "../rules/maybe";
import { type Params, phrase } from "../rules/phrases";
import { diceOf, rollDice } from "../world/dice";
import { notePlayer } from "../world/dice-so-nice";
import { actorAt, type UserDoc } from "../world/documents";
import { isBackdrop } from "../world/map/backdrop";
import { FORMAT } from "../world/module";
import { readWorld, type WorldSnapshot } from "../world/snapshot";
import { planKeep } from "../world/steps/house-move";
import { planSceneReset } from "../world/steps/scene-record";
import type { Step } from "../world/steps/steps";
import { planFlags, planUnflag } from "../world/steps/update";
import { adapter } from "../world/system";

/**
 * An action that is being played: a snapshot of the world for the rules to change, with the dice, log entries and
 * consequences so far. Nothing is written until the action is passed to `commit`.
 */
export interface LiveAction extends WorldSnapshot, Omit<ActionContext, keyof WorldSnapshot> {
  user: UserDoc;
  log: LogEntry[];
  consequences: Consequence[];
  rolls: Roll[];
  /** Writes that the referee adds to those that follow from the rules. */
  extraSteps: Step[];
  /** Which of the request's options the rules have used. The card mentions only those options. */
  used: { modifier: boolean; advantage: boolean; dice: boolean };
}

export interface ActionOptions {
  modifier?: number;
  advantage?: boolean;
  disadvantage?: boolean;
  force?: boolean;
  dice?: number[];
}

export function openAction(
  user: UserDoc = game.user,
  { modifier = 0, force = false, dice = [], ...options }: ActionOptions = {},
): LiveAction {
  const faces = [...dice];
  const action: LiveAction = {
    ...readWorld(user),
    user,
    force,
    modifier,
    advantage: advantageOf(options),
    used: { modifier: false, advantage: false, dice: false },
    log: [],
    consequences: [],
    rolls: [],
    extraSteps: [],
    async roll(by, formula) {
      const roll = await rollDice(formula, faces);
      notePlayer(roll, by.id, user);
      action.rolls.push(roll);
      action.used.dice = faces.length < dice.length;
      return { by: by.id, formula, total: roll.total ?? 0, dice: diceOf(roll) };
    },
    async withoutTypedDice(work) {
      const typed = faces.splice(0);
      const { dice: used } = action.used;
      await work();
      faces.push(...typed);
      action.used.dice = used;
    },
    tell(key, ...line) {
      const given: unknown[] = line;
      const [params, roll] = given as [Params?, Rolled?];
      action.log.push({ ...phrase(key, params), ...maybe(roll && { roll }) });
    },
    cause(consequence) {
      action.consequences.push(consequence);
    },
    useModifier() {
      action.used.modifier = modifier !== 0;
      return modifier;
    },
    useAdvantage() {
      action.used.advantage = options.advantage === true || options.disadvantage === true;
      return action.advantage;
    },
    loss({ id }, amount, type, properties) {
      const actor = actorAt(id);
      return actor ? adapter().loss(actor, { amount, type, properties }) : 0;
    },
    resetScene(scene) {
      action.extraSteps.push(...[...new Set([scene, ""])].flatMap(planSceneReset));
    },
    setBackdrop(id, on) {
      const scene = game.scenes.get(id);
      if (!scene || isBackdrop(scene) === on) return;
      action.extraSteps.push(
        on ? planFlags(scene, { mapless: { v: FORMAT } }) : planUnflag(scene, "mapless"),
      );
    },
    storeHouseMove(move) {
      action.extraSteps.push(...planKeep(move));
    },
    newId: () => foundry.utils.randomID(),
  };
  return action;
}
