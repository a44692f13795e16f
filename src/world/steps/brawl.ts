import type { Brawl } from "../../rules/brawl/brawl";
import { canStoreBrawl, storedBrawls, writeBrawl } from "../brawl-store";
import { same } from "../module";
import { confirmWrite, type StepKind } from "./step";

export interface BrawlStep {
  kind: "brawl";
  scene: string;
  id: string;
  before: Brawl | null;
  after: Brawl | null;
}

function current({ scene, id }: BrawlStep): Brawl | null {
  const found = game.scenes.get(scene);
  return (found && storedBrawls(found).find((brawl) => brawl.id === id)) ?? null;
}

export function isStorable({ scene, id }: BrawlStep): boolean {
  const found = game.scenes.get(scene);
  return !found || canStoreBrawl(found, id);
}

async function store(step: BrawlStep, brawl: Brawl | null): Promise<void> {
  const scene = game.scenes.get(step.scene);
  if (!scene || same(current(step), brawl)) return;
  await writeBrawl(scene, step.id, brawl);
  confirmWrite(same(current(step), brawl), scene.uuid);
}

export const brawlStep: StepKind<BrawlStep> = {
  apply: (step) => store(step, step.after),

  /** A brawl that has ended by itself since stays ended, and whoever has left it stays out. */
  aim(step) {
    const { before, after } = step;
    const now = current(step);
    if (!before || !after) return;
    const among = ({ brawlers }: Brawl, id: string | null): boolean =>
      brawlers.some((each) => each.id === id);
    const stays = (id: string | null): boolean => !among(after, id) || (now !== null && among(now, id));
    const brawlers = before.brawlers.filter(({ id }) => stays(id));
    const locks = before.locks.filter(({ holder, target }) => stays(holder) && stays(target));
    const twoSides = new Set(brawlers.map(({ side }) => side)).size === 2;
    const spender = stays(before.winner) ? {} : { winner: null, points: 0, asked: null };
    step.before = now && twoSides ? { ...before, brawlers, locks, ...spender } : null;
  },

  revert: (step) => store(step, step.before),
};
