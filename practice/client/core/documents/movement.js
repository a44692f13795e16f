import { deepClone, equals, pick, randomID } from "../data/objects.js";
import { collisionBackend } from "../grid/collision.js";

const POSITION = ["x", "y", "elevation", "width", "height", "depth", "shape", "level"];

function waypointsFrom(token, origin, given) {
  let previous = origin;
  return given.map((waypoint) => {
    const action = waypoint.action ?? token.movementAction ?? CONFIG.Token.movement.defaultAction;
    if (!CONFIG.Token.movement.actions[action]) throw new Error(`Invalid movement action "${action}"`);
    const position = { ...previous, ...pick(waypoint, Object.keys(origin)) };
    previous = { ...position, x: Math.round(position.x), y: Math.round(position.y) };
    const { snapped = false, explicit = false, checkpoint = true } = waypoint;
    return { ...previous, action, snapped, explicit, checkpoint };
  });
}

/** Stops just short of the first wall, off the grid. Only a token on the canvas meets walls at all. */
function constrain(token, origin, waypoints, { ignoreWalls = false }) {
  if (ignoreWalls || !token.object) return waypoints;
  for (const [index, waypoint] of waypoints.entries()) {
    const type = CONFIG.Token.movement.actions[waypoint.action].walls;
    if (type === null) continue;
    const start = waypoints[index - 1] ?? origin;
    const [from, to] = [token.getCenterPoint(start), token.getCenterPoint(waypoint)];
    const level = token.parent.levels?.get(origin.level);
    const hit = collisionBackend.testCollision(from, to, { type: type ?? "move", mode: "closest", level });
    if (!hit) continue;
    const share =
      Math.max(0, Math.hypot(hit.x - from.x, hit.y - from.y) - 2) / Math.hypot(to.x - from.x, to.y - from.y);
    const along = (axis) => Math.round(start[axis] + (waypoint[axis] - start[axis]) * share);
    return [...waypoints.slice(0, index), { ...waypoint, x: along("x"), y: along("y"), snapped: false }];
  }
  return waypoints;
}

function section(token, origin, waypoints) {
  const total = { waypoints, distance: 0, cost: 0, spaces: 0, diagonals: 0 };
  for (const [index, waypoint] of waypoints.entries()) {
    if (CONFIG.Token.movement.actions[waypoint.action].measure === false) continue;
    const centres = [waypoints[index - 1] ?? origin, waypoint].map((position) =>
      token.getCenterPoint(position),
    );
    const measured = token.parent.grid.measurePath(centres);
    for (const key of ["distance", "cost", "spaces", "diagonals"]) total[key] += measured[key];
  }
  return total;
}

function describeMovement(token, changes, plan) {
  const origin = pick(token._source, POSITION);
  const { method = "api", autoRotate = false, showRuler = false, constrainOptions = {} } = plan;
  const wanted = waypointsFrom(token, origin, plan.waypoints ?? [changes]);
  const allowed = token.object?._stopShort?.(origin, wanted, constrainOptions) ?? wanted;
  const passed = constrain(token, origin, allowed, constrainOptions);
  return {
    id: randomID(),
    chain: [],
    origin,
    destination: pick(passed.at(-1) ?? origin, POSITION),
    passed: section(token, origin, passed),
    pending: section(token, origin, []),
    constrained: passed !== wanted,
    recorded: false,
    method,
    constrainOptions,
    autoRotate,
    showRuler,
  };
}

/** Any update of a token's position is a movement, whether or not it came through `move`. */
export function planMovements(tokens, operation) {
  const movements = {};
  operation.updates = operation.updates.flatMap((changes, index) => {
    const token = tokens[index];
    const plan = operation.movement?.[token.id] ?? {};
    if (!plan.waypoints && !POSITION.some((key) => key in changes)) return [changes];

    const movement = describeMovement(token, changes, plan);
    const others = Object.fromEntries(Object.entries(changes).filter(([key]) => !POSITION.includes(key)));
    const stays = movement.passed.waypoints.every((waypoint) =>
      equals(pick(waypoint, POSITION), movement.origin),
    );
    if (stays || (!operation.noHook && !Hooks.call("preMoveToken", token, deepClone(movement), operation))) {
      return Object.keys(others).length > 1 ? [others] : [];
    }
    movements[token.id] = movement;
    Object.assign(plan, { moved: true, complete: !movement.constrained });
    const changed = POSITION.filter((key) => movement.destination[key] !== movement.origin[key]);
    return [{ ...others, ...pick(movement.destination, changed) }];
  });
  delete operation.movement;
  operation._movement = movements;
}

export function announceMovements(tokens, operation, user) {
  for (const token of tokens) {
    const movement = operation._movement?.[token.id];
    if (movement) Hooks.callAll("moveToken", token, movement, operation, user);
  }
}
