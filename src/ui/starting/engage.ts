import { decline } from "../../referee/transport/client";
import { refuse } from "../../rules/refusal";
import { standInFor } from "../../world/actors/identity";
import { actorAt, type ActorDoc } from "../../world/documents";
import { showStart } from "../windows/start/window";
import { isOffMap } from "./candidates";
import { selectedIds, sidesOf, viewedScene } from "./selection";

/** Opens the start dialog. If there is a map, the user must first have selected who acts. */
export async function engage(selected?: string[]): Promise<void> {
  const sides = sidesOf(selected);
  if (sides.closers.length || isOffMap()) await showStart(sides);
  else decline(refuse("invalid", "selectToken"));
}

/** Opens the start dialog for an actor. Of an actor's several tokens, the selected one acts. */
export async function engageAs(actor: ActorDoc): Promise<void> {
  const selected = selectedIds().find((id) => actorAt(id) === actor);
  const found = selected ?? standInFor(actor, viewedScene());
  if (typeof found === "string") await engage([found]);
  else decline(found);
}
