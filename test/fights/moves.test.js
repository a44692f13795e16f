import { describe } from "vitest";
import { brawlMoves } from "./moves/brawl.js";
import { controlMoves } from "./moves/control.js";
import { workedExamples } from "./moves/examples.js";
import { overrides } from "./moves/overrides.js";
import { ringside } from "./ringside.js";

describe.each([
  [13, "ose"],
  [14, "ose"],
  [13, "dnd5e"],
  [14, "dnd5e"],
])("v%s %s", (core, system) => {
  const ring = ringside({ core, system });

  describe.each([
    ["linked", true],
    ["unlinked", false],
  ])("%s tokens", (_, actorLink) => {
    controlMoves(ring, { actorLink });
    brawlMoves(ring, { actorLink });
  });
  workedExamples(ring);
  overrides(ring);
});
