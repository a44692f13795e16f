export async function addToCombat(tokens) {
  if (tokens.length === 0) return void ui.notifications.warn("Select the tokens to add first.");
  let combat = game.combat;
  if (!combat && !game.user.isGM) return void ui.notifications.warn("The GM has not opened an encounter.");
  combat ??= await Combat.create({ scene: canvas.scene.id, active: true });
  const present = new Set(combat.combatants.map((combatant) => combatant.tokenId));
  const entries = tokens
    .filter((token) => !present.has(token.id))
    .map(({ document: { id, parent, actorId, hidden } }) => ({
      tokenId: id,
      sceneId: parent.id,
      actorId,
      hidden,
    }));
  await combat.createEmbeddedDocuments("Combatant", entries);
}
