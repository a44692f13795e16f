import { levelOf } from "../../core";
import type { Point } from "../../rules/geometry/shapes";
import { maybe } from "../../rules/maybe";
import { tokenAt, type TokenDoc } from "../documents";
import { Blocked, Explained, patiently } from "../failure";
import { cornerAt, elevationAt, sceneOf } from "../map/terrain";
import { MODULE } from "../module";
import { t } from "../text/text";
import type { StepKind } from "./step";
import type { Stamp } from "./writes";

/** A token's top-left corner, with its elevation and level if the move changes either. */
type Position = Point & { elevation?: number; level?: string };

export interface MoveStep {
  kind: "move";
  token: string;
  before: Position;
  after: Position;
}

export function isAt(uuid: string, { x, y, elevation }: Position): boolean {
  const source = tokenAt(uuid)?._source;
  return source?.x === x && source.y === y && source.elevation === (elevation ?? source.elevation);
}

/** `feet` is the token's new elevation, if that changes. */
export function planMove(token: TokenDoc, centre: Point, feet?: number, level?: string): MoveStep {
  const { x, y, elevation } = token._source;
  const step = { kind: "move", token: token.uuid, before: { x, y }, after: cornerAt(token, centre) } as const;
  if (feet === undefined) return step;
  return {
    ...step,
    before: { x, y, elevation, ...levelOf(token) },
    after: { ...step.after, elevation: elevationAt(token, feet), ...maybe(level && { level }) },
  };
}

/** The result of asking Foundry to move a token. "vetoed" means by another module, and "refused" by Foundry itself. */
type Answer = "stored" | "vetoed" | "refused";

/**
 * Moves a token with Foundry's "displace" action, which ignores walls. Clinch has allowed for walls already, and
 * Foundry would test those of the viewed scene. The move counts as soon as the server has stored it, because
 * `token.move` stays pending for as long as a region pauses the movement.
 */
export async function displace(token: TokenDoc, to: Position, stamp?: Stamp): Promise<Answer> {
  // A change of elevation throws unless each region has built its polygons. Reading `polygonTree` builds them.
  if (to.elevation !== undefined) for (const region of sceneOf(token).regions) void region.polygonTree;

  const isOurs = (moved: TokenDoc, options: object): boolean =>
    moved === token && (!stamp || (MODULE in options && options[MODULE] === stamp[MODULE]));
  // A veto stops a hook's later listeners. These two listeners are the newest, so they run only if nobody vetoes.
  const passed = new Set<string>();
  const preMove = Hooks.on("preMoveToken", (moved) => void (moved === token && passed.add("move")));
  const preUpdate = Hooks.on("preUpdateToken", (moved) => void (moved === token && passed.add("update")));
  let onMove = 0;
  const stored = new Promise<true>((resolve) => {
    onMove = Hooks.on("moveToken", (moved, _movement, options) => {
      if (isOurs(moved, options)) resolve(true);
    });
  });

  // dnd5e stops even a displaced token at another creature, unless told to ignore tokens.
  const forDnd5e: object = { ignoreTokens: true };
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ...forDnd5e };
  try {
    // The move is not animated: an animation never ends in a background tab, and a GM's tab is often one.
    const moving = token.move({ ...to, action: "displace" }, { ...stamp, animate: false, constrainOptions });
    if ((await patiently(Promise.race([stored, moving]))) || isAt(token.uuid, to)) return "stored";
    // Foundry itself might refuse before any hook if the game is paused or the token undrawn. Nobody has measured
    // either case.
    return passed.size === 2 || game.paused || !token.object ? "refused" : "vetoed";
  } finally {
    Hooks.off("preMoveToken", preMove);
    Hooks.off("preUpdateToken", preUpdate);
    Hooks.off("moveToken", onMove);
  }
}

export const moveStep: StepKind<MoveStep, MoveStep> = {
  touches: ({ token }) => `${token} place`,

  async call({ token: uuid, after }, stamp) {
    const token = tokenAt(uuid);
    if (!token) return;
    const { x, y, elevation } = token._source;
    let answer = await displace(token, after, stamp);
    // v14 refuses a move whose origin is stale, as when someone else's move of the token reaches the server first.
    if (answer === "refused" && tokenAt(uuid) && !isAt(uuid, { x, y, elevation }))
      answer = await displace(token, after, stamp);
    if (answer === "vetoed") throw new Blocked(token.name);
    if (answer === "refused") throw new Explained(t("Notice.notMoved", { name: token.name }));
  },

  isWritten: ({ token, after }) => isAt(token, after),

  /** A token that someone has moved since stays where they put it. */
  reverse({ token, before, after }, leave) {
    if (!tokenAt(token) || isAt(token, before)) return [];
    if (isAt(token, after)) return [{ kind: "move", token, before: after, after: before }];
    leave("place");
    return [];
  },
};
