/** Probes of how Foundry moves tokens, and of the map on this page. */

import type { Point } from "../../../rules/geometry/shapes";
import { isClear } from "../../../rules/geometry/terrain";
import { get } from "../../../systems/reading/values";
import { barrierOf } from "../../../world/map/terrain";
import { isStepByHand, type Movement, repeatMovement } from "../../../world/map/token-moves";
import { displace, isAt } from "../../../world/steps/move";
import { t } from "../../../world/text/text";
import { hudFitsMap } from "../../map/hud";
import { isViewed } from "../../map/sight";
import { CELL, createScene, type ScratchScene } from "../scratch-scene";
import { hooksSettled, type Probe, Skipped } from "./probe";

/** A wall that blocks from its left only. Foundry v13 and v14 give this constant different names. */
const LEFT_ONLY = 1 as WallDocument.Implementation["dir"];
const PAUSING = 'if (event.user.isSelf) event.data.token.pauseMovement("clinch");';

function insistOnView({ spare }: ScratchScene): void {
  if (!isViewed(spare)) throw new Skipped(t("SelfCheck.needsCanvas"));
}

/** Whether the spare token arrives one square to the east, when it is moved the way a thrown creature is. */
async function moves({ spare }: ScratchScene, rise = 0): Promise<boolean> {
  const { x, y, elevation } = spare._source;
  const to = { x: x + CELL, y, elevation: elevation + rise };
  await displace(spare, to);
  return isAt(spare.uuid, to);
}

/** Adds a region that covers the one square with this top-left corner. */
async function addRegion(
  { scene }: ScratchScene,
  corner: Point,
  behaviors: object[] = [],
): Promise<RegionDocument.Implementation> {
  const shapes = [{ type: "rectangle", ...corner, width: CELL, height: CELL }];
  const data = { name: t("Setting.selfCheck"), shapes, behaviors } as RegionDocument.CreateData;
  const region = await CONFIG.Region.documentClass.create(data, { parent: scene });
  if (!region) throw new Error("Region.create");
  return region;
}

/** The probes to ask before this page has drawn the scratch scene. */
export const UNVIEWED_PROBES = {
  unviewedMove: {
    needed: true,
    async ask(scratch) {
      await addRegion(scratch, { x: 0, y: 0 });
      return moves(scratch, 5);
    },
  },

  canvasOffMove: {
    needed: true,
    ask(scratch) {
      if (canvas.initialized) throw new Skipped(t("SelfCheck.needsNoCanvas"));
      return moves(scratch);
    },
  },

  replacements: {
    needed: true,
    async ask(scratch) {
      const region = await addRegion(scratch, { x: CELL, y: 0 });
      const elsewhere = await createScene(scratch.run);
      const { name, actorId } = scratch.spare;
      const [token] = (await elsewhere.createEmbeddedDocuments("Token", [{ name, actorId }])) ?? [];
      if (!token) throw new Error("Token.create");
      let named: unknown;
      const hook = Hooks.on("deleteToken", (deleted, options) => {
        if (deleted === token) named = get(options, `replacements.${token.id}`);
      });
      try {
        await region.teleportToken(token);
        await hooksSettled();
        return typeof named === "string";
      } finally {
        Hooks.off("deleteToken", hook);
      }
    },
  },
} satisfies Record<string, Probe>;

/** The probes to ask while this page shows the scratch scene, if the page has a canvas. */
export const VIEWED_PROBES = {
  pausedMove: {
    needed: true,
    async ask(scratch) {
      const wasPaused = game.paused;
      // Without `broadcast`, only this page is paused.
      game.togglePause(true);
      try {
        return await moves(scratch);
      } finally {
        game.togglePause(wasPaused);
      }
    },
  },

  repeatedStep: {
    needed: true,
    async ask({ spare }) {
      const to = { x: spare._source.x, y: spare._source.y - CELL };
      let stopped: Movement | undefined;
      const hook = Hooks.on("preMoveToken", (token, movement) => {
        if (token === spare) stopped = movement;
        return token !== spare;
      });
      try {
        await spare.move(to, { method: "keyboard" });
      } finally {
        Hooks.off("preMoveToken", hook);
      }
      if (!stopped || !isStepByHand(stopped) || isAt(spare.uuid, to)) return false;
      await repeatMovement(spare, stopped);
      return isAt(spare.uuid, to);
    },
  },

  oneWayWall: {
    needed: true,
    async ask(scratch) {
      insistOnView(scratch);
      const data: WallDocument.CreateData = { c: [9 * CELL, 0, 9 * CELL, 2 * CELL], dir: LEFT_ONLY };
      const [wall] = (await scratch.scene.createEmbeddedDocuments("Wall", [data])) ?? [];
      if (!wall) throw new Error("Wall.create");
      await hooksSettled();
      const west = { x: 8.5 * CELL, y: CELL };
      const east = { x: 9.5 * CELL, y: CELL };
      const agrees = (from: Point, to: Point): boolean =>
        CONFIG.Canvas.polygonBackends.move.testCollision(from, to, { type: "move", mode: "any" }) !==
        isClear([barrierOf(wall)], from, to);
      return agrees(west, east) && agrees(east, west);
    },
  },

  overlay: {
    needed: true,
    ask(scratch) {
      insistOnView(scratch);
      return hudFitsMap();
    },
  },

  undoDisplaces: {
    async ask(scratch) {
      insistOnView(scratch);
      const { spare } = scratch;
      await spare.move({ x: spare._source.x, y: spare._source.y + CELL }, { animate: false });
      await hooksSettled();
      await canvas.tokens?.undoHistory();
      await hooksSettled();
      if (spare.movement.method !== "undo") throw new Error("TokenLayer#undoHistory");
      return spare.movement.passed.waypoints.at(-1)?.action === "displace";
    },
  },

  arrivals: {
    async ask(scratch) {
      const corner = { x: 2 * CELL, y: 0 };
      const behaviour = { type: "executeScript", system: { events: ["tokenMoveIn"], source: PAUSING } };
      await addRegion(scratch, corner, [behaviour]);
      if ((await displace(scratch.spare, corner)) !== "stored") throw new Error("TokenDocument#move");
      await hooksSettled();
      const isPaused = scratch.spare.movement.state === "paused";
      if (isPaused) scratch.spare.stopMovement();
      return isPaused;
    },
  },
} satisfies Record<string, Probe>;
