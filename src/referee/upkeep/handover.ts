/**
 * Passes an unplaced creature's fights to its new token. Each stage writes only what is still missing, so a handover
 * that was cut short is finished by running all the stages again.
 */

import { foesOf } from "../../rules/brawl/brawl";
import { CONDITION_IDS, isLasting, isSet, noConditions } from "../../rules/conditions/conditions";
import { partnersOf } from "../../rules/control/holds";
import { canMeet } from "../../rules/geometry/placed";
import { afterPlacing, renamed } from "../../rules/movement/replacement";
import { joinedBy } from "../../rules/offers/offers";
import type { Creature } from "../../rules/records";
import { insist } from "../../rules/refusal";
import { hasActed, noteActed } from "../../rules/time/turns";
import { bearersOf, fightsUnplaced, wrestlers } from "../../world/actors/fighters";
import type { ActorDoc, SceneDoc } from "../../world/documents";
import { FORMAT } from "../../world/module";
import { readWorld, type StoredCreature } from "../../world/snapshot";
import { plan } from "../../world/steps/plan";
import { checkStorage } from "../../world/steps/steps";
import { planFlags, planUnflag } from "../../world/steps/update";
import { type Handover, handoversOn } from "../../world/storage/handovers";
import { type LiveAction, openAction } from "../action";
import { cardIndex } from "../cards/card-index";
import { renameOnCards } from "../cards/renaming";
import { whileFinishing } from "../writing/journal";
import { sendAll } from "../writing/send";
import { Writing } from "../writing/writing";
import { tidy } from "./tidy";

interface Parties {
  actor: StoredCreature;
  token: StoredCreature;
}

function partiesTo(action: LiveAction, { from, to }: Pick<Handover, "from" | "to">): Parties | undefined {
  const [actor, token] = [action.creature(from), action.creature(to)];
  return actor && token && !actor.actorState.frozen ? { actor, token } : undefined;
}

function isUnlinked({ actor, token }: Parties): boolean {
  return actor.actorState !== token.actorState;
}

function isLying({ actorState }: StoredCreature, item: string): boolean {
  return actorState.fallen.some(({ id }) => id === item);
}

/**
 * The first stage, for an unlinked token, which gains its conditions before the actor loses them. Prone, unconscious
 * and dropped items go the other way round, because the token cannot have its own while it inherits the actor's.
 * Nothing is settled yet, or the fights would end halfway.
 */
async function copyConditions(handover: Handover): Promise<void> {
  const action = openAction();
  const parties = partiesTo(action, handover);
  if (!parties || !isUnlinked(parties)) return;
  const { actor, token } = parties;
  const conditions = renamed(actor.actorState.conditions, actor.id, token.id);
  for (const id of CONDITION_IDS)
    if (!isLasting(id) && isSet(conditions[id]))
      Object.assign(token.actorState.conditions, { [id]: conditions[id] });
  Object.assign(actor.actorState.conditions, { prone: false, unconscious: false });
  for (const item of handover.had.items)
    if (isLying(actor, item)) action.cause({ kind: "return", creature: actor.id, item });
  await new Writing([]).write(plan(action, action.consequences, []), action);
}

/** The second stage, which puts the token in the actor's place. */
function takePlace(action: LiveAction, handover: Handover): void {
  const parties = partiesTo(action, handover);
  if (!parties) return;
  const { actor, token } = parties;
  const { prone, unconscious, items } = handover.had;
  if (isUnlinked(parties)) {
    actor.actorState.conditions = { ...noConditions(), dead: actor.actorState.conditions.dead };
    Object.assign(token.actorState.conditions, { prone, unconscious });
    for (const item of items)
      if (!isLying(token, item)) action.cause({ kind: "drop", creature: token.id, item });
  }
  afterPlacing(action, actor.id, token);
  if (hasActed(action, actor)) noteActed(action, token);
}

async function store(scene: SceneDoc, handovers: Handover[]): Promise<void> {
  const step = handovers.length ? planFlags(scene, { handovers }) : planUnflag(scene, "handovers");
  await new Writing([]).write([step], readWorld());
}

export async function finishHandovers(): Promise<void> {
  for (const scene of game.scenes)
    for (const handover of handoversOn(scene)) {
      const { from, to } = handover;
      // A duplicate of the scene has only a copy of the handover.
      if (to.startsWith(`${scene.uuid}.`))
        await whileFinishing(to, async () => {
          await copyConditions(handover);
          await tidy([to], { play: (action) => takePlace(action, handover) });
          await sendAll(renameOnCards(from, to));
        });
      await store(
        scene,
        handoversOn(scene).filter((other) => other.to !== to),
      );
    }
}

/** The creatures on the actor's latest card, if that card names the actor as itself and not through a token. */
function lastMetBy({ uuid }: ActorDoc): string[] {
  const ids =
    cardIndex()
      .byActor.get(uuid)
      ?.card.participants.map(({ id }) => id) ?? [];
  return ids.includes(uuid) ? ids : [];
}

/** A fight that is over passes too, because an undo may bring that fight back. */
export function hasFightToPass(actor: ActorDoc): boolean {
  return fightsUnplaced(actor) || lastMetBy(actor).length > 0;
}

function opponentsOf(action: LiveAction, creature: StoredCreature): Creature[] {
  const { actor } = creature.actorState;
  if (!fightsUnplaced(actor)) return lastMetBy(actor).flatMap((id) => action.creature(id) ?? []);
  const inStunts = action.offers.map(joinedBy).filter((ids) => ids.includes(creature.id));
  return [
    ...partnersOf(action, creature),
    ...foesOf(action, creature),
    ...inStunts.flat().flatMap((id) => action.creature(id) ?? []),
  ];
}

function mayPass(action: LiveAction, parties: Parties): boolean {
  const { actor, token } = parties;
  if (!hasFightToPass(actor.actorState.actor)) return false;
  // The job may run twice, and must not overwrite what an unlinked token has by the second time.
  if (isUnlinked(parties) && [...wrestlers(), ...bearersOf(token.actorState.actor)].includes(token.id))
    return false;
  // A token on another scene than the actor's opponents would part them, so the fights then stay with the actor.
  return opponentsOf(action, actor).every((other) => canMeet(other, token));
}

export async function passFights(from: string, to: string): Promise<void> {
  const trial = openAction();
  const parties = partiesTo(trial, { from, to });
  const scene = game.scenes.get(parties?.token.scene ?? "");
  if (!parties || !scene || !mayPass(trial, parties)) return;
  if (game.scenes.some((each) => handoversOn(each).some((other) => other.from === from))) return;
  const { conditions, fallen } = parties.actor.actorState;
  const items = fallen.flatMap((item) => (item.scene ? [] : item.id));
  const had = { prone: conditions.prone, unconscious: conditions.unconscious, items };
  const handover: Handover = { v: FORMAT, from, to, had };
  // A handover that could never be finished is not begun.
  afterPlacing(trial, from, parties.token);
  insist(checkStorage(plan(trial, [], [])));
  await store(scene, [...handoversOn(scene), handover]);
  await finishHandovers();
}
