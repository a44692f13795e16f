/** Listens for tokens' movements, and tells walks from teleports. */

import type { Travel } from "../../rules/control/hold-kinds";
import { fighters } from "../actors/fighters";
import { tokenAt, type TokenDoc, type UserDoc } from "../documents";
import { same } from "../storage/compare";

export type Movement = Pick<
  TokenDocument.MovementData,
  | "id"
  | "chain"
  | "method"
  | "origin"
  | "destination"
  | "passed"
  | "pending"
  | "constrainOptions"
  | "autoRotate"
  | "showRuler"
>;

type Position = Pick<Movement["origin"], "x" | "y" | "elevation">;

/** A movement of a token. `before` and `after` are the positions that the server stored. */
export interface TokenMove {
  token: TokenDoc;
  movement: Movement;
  before: Position;
  after: Position;
  options: object;
  mover: UserDoc;
}

function positionOf({ _source: { x, y, elevation } }: TokenDoc): Position {
  return { x, y, elevation };
}

/** Ctrl+Z, cut and paste, and the token's configuration form move a token at once, but are not meant as teleports. */
const BY_HAND: string[] = ["undo", "paste", "config"];

/** Whether the token went straight to its destination, and so left no path for a towed token to follow. */
export function isJump({ method, passed }: Movement): boolean {
  const actions: Record<string, { teleport?: boolean } | undefined> = CONFIG.Token.movement.actions;
  return BY_HAND.includes(method) || passed.waypoints.some(({ action }) => actions[action]?.teleport);
}

/**
 * Whether a movement is a walk or a teleport. Foundry reports a change of size as a movement too, and Clinch counts
 * that as a teleport, which nothing stops.
 */
export function travelOf(movement: Movement): Travel {
  const { origin, destination, method } = movement;
  const walks =
    !same([origin.x, origin.y, origin.elevation], [destination.x, destination.y, destination.elevation]) &&
    same([origin.width, origin.height], [destination.width, destination.height]) &&
    (BY_HAND.includes(method) || !isJump(movement));
  return walks ? "walk" : "teleport";
}

/** The methods of a drag, of the movement keys, and of the elevation field in the token HUD. */
const STEP_METHODS: string[] = ["dragging", "keyboard", "hud"];

/** Whether a movement begins a walk by mouse or keyboard. A region splits a walk into a `chain` of movements. */
export function isStepByHand(movement: Movement): boolean {
  return STEP_METHODS.includes(movement.method) && !movement.chain.length && travelOf(movement) === "walk";
}

/** The whole route of a movement that is about to begin, without the grid steps that Foundry has filled in. */
export function routeOf({ passed, pending }: Movement): TokenDocument.MeasuredMovementWaypoint[] {
  return [...passed.waypoints, ...pending.waypoints].filter(({ intermediate }) => !intermediate);
}

/** Makes a movement that was stopped before it began, with the same route, walls and cost. */
export function repeatMovement(token: TokenDoc, movement: Movement): Promise<boolean> {
  const { method, constrainOptions, autoRotate, showRuler } = movement;
  const waypoints = routeOf(movement).map(
    ({ terrain, intermediate, userId, movementId, cost, ...waypoint }) => waypoint,
  );
  return token.move(waypoints, { method, constrainOptions, autoRotate, showRuler });
}

/**
 * Calls `listener` after each movement of a token. Each token's last stored position is remembered here, because a
 * movement's `origin` is only where its sender believed the token to be. That is wrong if someone else's move
 * reached the server first.
 */
export function onMove(listener: (move: TokenMove) => void): void {
  const places = new WeakMap<TokenDoc, Position>(
    fighters()
      .flatMap((id) => tokenAt(id) ?? [])
      .map((token) => [token, positionOf(token)]),
  );
  Hooks.on("moveToken", (token, movement, options, mover) => {
    const [before, after] = [places.get(token) ?? movement.origin, positionOf(token)];
    places.set(token, after);
    listener({ token, movement, before, after, options, mover });
  });
}
