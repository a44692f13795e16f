/** All that only the serving tab runs. It is one file to fetch, when that tab first has something to do. */

export { run } from "./requests/run";
export { takeOver } from "./take-over";
export { afterEffectDeleted, afterReequip, afterRelink, afterTokensMoved } from "./upkeep/chores";
export { catchUp, passTime } from "./upkeep/rounds";
export { tidy, tidyAll } from "./upkeep/tidy";
