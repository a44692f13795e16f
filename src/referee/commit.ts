/**
 * Stores an action that has been played on a snapshot. `settle` applies the action's consequences, such as knockouts
 * and lost holds. The changes are planned as steps, which are writes described as plain data. The steps are then
 * written, along with the action's record on a chat card.
 */

import { holdsBy } from "../rules/control/holds";
import type { Consequence } from "../rules/fight-state";
import { maybe } from "../rules/maybe";
import { findAction, isMove } from "../rules/moves/registry";
import type { Brawl, Creature } from "../rules/records";
import { insist } from "../rules/refusal";
import { settle } from "../rules/settle";
import { fightersOf } from "../world/actors/fighters";
import type { StoredCreature } from "../world/snapshot";
import { planNewGuises } from "../world/steps/guises";
import { fillPiles, makePiles } from "../world/steps/piles";
import { plan } from "../world/steps/plan";
import { checkStorage, type Step } from "../world/steps/steps";
import { same } from "../world/storage/compare";
import { openAction, type LiveAction } from "./action";
import { Audience } from "./cards/audience";
import { cardIndex } from "./cards/card-index";
import { withRealHarm } from "./cards/harm";
import type { Placement } from "./cards/placement";
import type { Asked } from "./cards/private-fights";
import { outcomeOf, showUnlessSuperseded, type Outcome } from "./outcome";
import { changesAnything } from "./undo/fight-parts";
import { reverseLateWrites } from "./writing/late-writes";
import { doubledIn, takeBack } from "./writing/take-back";
import { Writing, type Journal } from "./writing/writing";

export interface ActionInfo {
  name: string;
  /**
   * The key of the request that the action answers. An action without one is upkeep, Clinch's own response to a
   * change in the world, which posts a card only if it has something to tell.
   */
  request?: string;
  /** The id of the press, one click or macro call, that asked for this action along with others. */
  press?: string;
  /** A key for upkeep that must not happen twice. The record stores this key among its `requests`. */
  once?: string;
  /** The request's arguments, if the card is to offer the same try again. */
  tried?: Record<string, unknown>;
  /** The creatures that act. */
  actors?: Creature[];
  /** The creatures to settle, besides those that the action changes. */
  named: Creature[];
  brawls?: Brawl[];
  /** The users who may see the dice, or null for everyone. */
  viewers?: string[] | null;
  /** The ids of the token movements that the action responds to. */
  follows?: string[];
  place(): Placement;
}

/** The creatures that a consequence affects. Unlinked tokens inherit the HP and profile of their base actor. */
function affectedBy(action: LiveAction, consequence: Consequence): string[] {
  const { kind, creature } = consequence;
  if (kind === "disown" || kind === "forgetTicks") return [];
  if (kind === "transfer") return [creature, consequence.to];
  const actor = kind === "hp" || kind === "profile" ? action.creature(creature)?.actorState.actor : undefined;
  const changed = [creature, ...(actor && !actor.token ? fightersOf(actor) : [])];
  // A holder's profile decides whether it clings, which its victims' effects show.
  const holders = kind === "profile" ? changed.flatMap((id) => action.creature(id) ?? []) : [];
  return [...changed, ...holders.flatMap((holder) => holdsBy(action, holder).map(({ target }) => target))];
}

/** The creatures that the action named or changed. */
function concernedBy(action: LiveAction, named: Creature[]): StoredCreature[] {
  const ids = [
    ...named.map(({ id }) => id),
    ...action.consequences.flatMap((each) => affectedBy(action, each)),
  ];
  const changed = action
    .opened()
    .filter(({ actorState }) => !same(actorState.conditions, actorState.stored.conditions));
  return [...new Set([...ids.flatMap((id) => action.creature(id) ?? []), ...changed])];
}

/** The keys of the actors that the action concerns. A later request that concerns any of them blocks its undo. */
function actorKeysOf(action: LiveAction, concerned: Creature[], steps: Step[]): string[] {
  const ids = steps.flatMap((step): string[] => {
    if (step.kind === "brawl")
      return [step.before, step.after].flatMap((brawl) => brawl?.brawlers.map(({ id }) => id) ?? []);
    if (step.kind !== "condition") return [];
    const [before = [], after = []] = [step.before, step.after].map((value) =>
      Array.isArray(value) ? value : [],
    );
    const changed = [...before, ...after].filter(
      (hold) => ![before, after].every((list) => list.some((each) => same(each, hold))),
    );
    return [
      step.token,
      ...changed.flatMap((hold) => (typeof hold === "object" && "holder" in hold ? hold.holder : [])),
    ];
  });
  return [
    ...new Set(
      [...concerned, ...ids.flatMap((id) => action.creature(id) ?? [])].map(
        ({ actorState }) => actorState.key,
      ),
    ),
  ];
}

/** Settles the snapshot, and plans the steps that store it. */
function conclude(
  action: LiveAction,
  named: Creature[],
  brawls?: Brawl[],
): { steps: Step[]; actorKeys: string[] } {
  settle(action, concernedBy(action, named), brawls);
  const concerned = concernedBy(action, named);
  const steps = [...action.extraSteps, ...plan(action, action.consequences, concerned)];
  insist(checkStorage(steps));
  return { steps, actorKeys: actorKeysOf(action, concerned, steps) };
}

function askedBy({ name, request, actors = [], named, viewers }: ActionInfo): Asked | undefined {
  if (!request) return undefined;
  return {
    named: named.map(({ id }) => id),
    acting: actors.map(({ id }) => id),
    isPrivateMode: Boolean(viewers),
    isRuling: findAction(name)?.gm === true,
  };
}

function isCardless({ name }: ActionInfo): boolean {
  const move = findAction(name);
  return move !== undefined && isMove(move) && move.card === "none";
}

function journalOf(
  action: LiveAction,
  info: ActionInfo,
  steps: Step[],
  actorKeys: string[],
): Required<Journal> {
  const { name, request, press, once, tried, actors = [], viewers = null } = info;
  const { placement, log, rolls } = new Audience(action, info.place(), askedBy(info)).posting(actorKeys);
  const record: Journal["record"] = {
    id: foundry.utils.randomID(),
    seq: cardIndex().seq + 1,
    name,
    state: "pending",
    tab: "",
    requests: [request ?? once ?? []].flat(),
    ...maybe(press && { press }),
    ...maybe(tried && { tried }),
    auto: !request,
    actors: actors.map(({ actorState }) => actorState.key),
    actorKeys,
    log,
    viewers,
    journal: "",
    applied: 0,
  };
  return { record, steps, posting: { placement, rolls } };
}

/**
 * Reads and settles the world once more after the action's writes, since the game system may have dealt more or less
 * damage than the rules expected.
 */
async function followUp(
  writing: Writing,
  { record, steps: journal }: Journal,
  played: LiveAction,
  info: ActionInfo,
  placement: Placement,
): Promise<void> {
  await reverseLateWrites();
  const action = openAction();
  const again = concernedBy(played, info.named).flatMap(({ id }) => action.creature(id) ?? []);
  const { steps, actorKeys } = conclude(action, again);
  const lines = placement.gmOnly
    ? action.log
    : new Audience(action, placement, askedBy(info)).lines(actorKeys);
  record.log = withRealHarm([...record.log, ...lines], journal);
  record.actorKeys = [...new Set([...record.actorKeys, ...actorKeys])];
  journal.push(...steps);
  if (steps.length) await writing.write(steps, action, "done");
}

export async function commit(action: LiveAction, info: ActionInfo): Promise<Outcome> {
  if (action.log.length) new Audience(action, info.place(), askedBy(info)).notePrivacy();
  const { steps, actorKeys } = conclude(action, info.named, info.brawls);
  const guises = planNewGuises(action);
  if (guises.length) await new Writing([]).write(guises, action);
  const unchanged = askedBy(info)?.isRuling === true && !action.rolls.length && !changesAnything(steps);
  const needsCard = info.request ? !isCardless(info) : action.log.length > 0;
  if (unchanged || !needsCard) {
    await new Writing([], info.follows).write(steps, action);
    return { unchanged };
  }

  const piles = makePiles(action, action.consequences);
  const journal = journalOf(action, info, [...steps, ...piles], actorKeys);
  const { record } = journal;
  const { placement } = journal.posting;
  const writing = new Writing([journal], info.follows);
  try {
    await writing.write(journal.steps, action, "done");
    const filling = fillPiles(piles);
    journal.steps.push(...filling);
    if (filling.length) await writing.write(filling, action);
    if (steps.length) await followUp(writing, journal, action, info, placement);
    await writing.close("done");
  } catch (error) {
    await writing.abandon(error);
    const doubled = doubledIn(journal.steps);
    if (doubled.length)
      await takeBack(record, journal.steps, "interrupted", doubled).catch(showUnlessSuperseded);
  }
  return outcomeOf(record, cardIndex().byId.get(record.id)?.messageId ?? "");
}
