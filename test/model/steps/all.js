/**
 * What each kind of step does at the table. A step is plain data, `{ do, …}`, and does nothing if what it names is
 * gone. Each gets the sequence's `run`, with the `view` from before it, and may give what the invariants should know.
 */
import { COMBAT_STEPS } from "./combats.js";
import { CREATURE_STEPS } from "./creatures.js";
import { REQUEST_STEPS } from "./requests.js";
import { WORLD_STEPS } from "./world.js";

export const STEPS = { ...REQUEST_STEPS, ...CREATURE_STEPS, ...COMBAT_STEPS, ...WORLD_STEPS };
