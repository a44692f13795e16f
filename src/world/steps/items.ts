/** The steps by which an item is dropped, picked up or handed over. From a stack, only one item is taken. */

import { NO_PENALTIES } from "../../rules/creatures/penalties";
import { maybe } from "../../rules/maybe";
import type { ItemState } from "../../systems/adapter";
import type { GroundFlag } from "../actors/actor-state";
import { enrol } from "../actors/roster";
import { pileId } from "../companions";
import { keyOf, rawFlag, type ActorDoc, type ItemDoc } from "../documents";
import { FORMAT, MODULE } from "../module";
import { adapter } from "../system";
import type { Existence } from "./existence";
import type { TransferStep } from "./transfer";
import { planFlags, planSystemUpdate, type UpdateStep } from "./update";

const OUR_FLAGS = `flags.${MODULE}`;

export type Spot = Pick<GroundFlag, "scene" | "x" | "y" | "stack" | "packed">;

function quantityOf(actor: ActorDoc, item: ItemDoc): number {
  return (
    adapter()
      .read(actor, NO_PENALTIES)
      ?.gear.find(({ id }) => id === item.id)?.quantity ?? 1
  );
}

function groundFlag(actor: ActorDoc, { scene, x, y, stack, packed }: Spot): GroundFlag {
  enrol(keyOf(actor));
  return {
    v: FORMAT,
    body: keyOf(actor),
    scene,
    ...maybe(x !== undefined && { x, y }),
    ...maybe(stack && { stack }),
    ...maybe(packed && { packed }),
  };
}

function copyTo(
  actor: ActorDoc,
  item: ItemDoc,
  id: string,
  state: ItemState,
  ground?: GroundFlag,
): Existence {
  const data = { ...item.toObject(), _id: id };
  Reflect.deleteProperty(data.flags, MODULE);
  const fields: Record<string, unknown> = {
    ...adapter().itemUpdate(item, { ...state, loose: true }),
    ...maybe(ground && { [OUR_FLAGS]: { ground } }),
  };
  for (const [path, value] of Object.entries(fields)) foundry.utils.setProperty(data, path, value);
  return { kind: "create", parent: actor.uuid, type: "Item", data };
}

function recount(item: ItemDoc, quantity: number): UpdateStep {
  return planSystemUpdate(item, adapter().itemUpdate(item, { quantity }), true);
}

function lossOf(owner: ActorDoc, item: ItemDoc, quantity: number): TransferStep["loss"] {
  if (quantity > 1) return recount(item, quantity - 1);
  const { token } = owner;
  // Taking a pile's last item deletes the pile's token, in one write that undo can reverse.
  return token?.parent && pileId(token) && owner.items.size === 1
    ? { kind: "delete", parent: token.parent.uuid, type: "Token", data: token.toObject() }
    : { kind: "delete", parent: owner.uuid, type: "Item", data: item.toObject() };
}

function single(quantity: number, equipped: boolean): ItemState {
  return quantity > 1 ? { equipped, quantity: 1 } : { equipped };
}

export function planDrop(owner: ActorDoc, item: ItemDoc, spot: Spot): TransferStep | UpdateStep {
  const quantity = quantityOf(owner, item);
  if (quantity > 1) {
    const ground = groundFlag(owner, { ...spot, stack: item.id ?? "" });
    const gain = copyTo(owner, item, foundry.utils.randomID(), single(quantity, false), ground);
    return { kind: "transfer", gain, loss: lossOf(owner, item, quantity) };
  }
  const fields = adapter().itemUpdate(item, { equipped: false });
  const packed = !planSystemUpdate(item, fields).changes.length;
  return planFlags(item, { ground: groundFlag(owner, { ...spot, packed }) }, fields);
}

/** Takes an item off the ground, by removing Clinch's flags from the item. */
export function planLift(item: ItemDoc, equip: boolean): TransferStep | UpdateStep {
  const fields = equip ? adapter().itemUpdate(item, { equipped: true }) : {};
  return planFlags(item, null, fields);
}

/** Returns a dropped item to its owner, equipped if it was before. An item in a pile has no owner to equip it. */
export function planReturn(owner: ActorDoc, item: ItemDoc): TransferStep | UpdateStep {
  const { packed, stack } = rawFlag(item, "ground") as GroundFlag;
  return planLift(item, !packed && !stack && !(owner.token && pileId(owner.token)));
}

/**
 * Hands one item to `taker`, under the id `as`. If the taker already has an item with that id, that stack grows by
 * one instead. With `spot`, the item stays on the ground there.
 */
export function planTransfer(
  owner: ActorDoc,
  item: ItemDoc,
  taker: ActorDoc,
  as: string,
  spot?: Spot,
): TransferStep | UpdateStep {
  const quantity = quantityOf(owner, item);
  const stack = taker.items.get(as);
  const gain = stack
    ? recount(stack, quantityOf(taker, stack) + 1)
    : copyTo(taker, item, as, single(quantity, !spot), spot && groundFlag(taker, spot));
  return { kind: "transfer", gain, loss: lossOf(owner, item, quantity) };
}
