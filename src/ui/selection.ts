import type { SceneDoc, TokenDoc } from "../world/documents";

export function viewedScene(): SceneDoc | undefined {
  return canvas.scene ?? game.scenes.active ?? undefined;
}

export function targetedTokens(): TokenDoc[] {
  return [...game.user.targets].map((token) => token.document);
}

/** The selection, or with nothing selected, the user's own character. */
export function selectedTokens(): TokenDoc[] {
  const selected = canvas.tokens?.controlled.map((token) => token.document) ?? [];
  const character = game.user.character?.id;
  if (selected.length || !character) return selected;
  const own = viewedScene()?.tokens.find((token) => token.actorId === character);
  return own ? [own] : [];
}
