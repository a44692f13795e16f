import { Document } from "./document.js";

const AsyncFunction = async function () {}.constructor;

export class Macro extends Document {
  static documentName = "Macro";

  _initializeSource(data) {
    return super._initializeSource({ ...data, author: data.author ?? game.userId });
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get canExecute() {
    const mayRead = Boolean(this.pack) || this.testUserPermission(game.user, "LIMITED");
    return mayRead && (this.type === "chat" || game.user.can("MACRO_SCRIPT"));
  }

  /** Each key of the scope becomes a variable of the script. */
  async execute({ speaker, actor, token, ...scope } = {}) {
    if (!this.canExecute)
      return void ui.notifications.warn(`You do not have permission to execute Macro "${this.name}".`);
    if (this.type === "chat") return ui.chat.processMessage(this.command);
    const speaking = speaker ?? ChatMessage.getSpeaker({ actor, token });
    const placed = token ?? (canvas.ready ? canvas.tokens.get(speaking.token) : null) ?? null;
    const variables = {
      speaker: speaking,
      actor: actor ?? placed?.actor ?? game.actors.get(speaking.actor) ?? null,
      token: placed,
      character: game.user.character,
      scope,
      ...scope,
    };
    return new AsyncFunction(...Object.keys(variables), `{${this.command}\n}`).apply(
      this,
      Object.values(variables),
    );
  }
}
