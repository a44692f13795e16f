import { send } from "../connection.js";
import { ROLES, hasPermission } from "../data/access.js";
import { hide } from "../version.js";
import { Document } from "./document.js";

class UserTargets extends Set {
  get ids() {
    return [...this].map((token) => token.id);
  }
}

export class User extends Document {
  static documentName = "User";

  _configure() {
    this.active = false;
    this.viewedScene = null;
    hide(this, { targets: new UserTargets() });
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  get isGM() {
    return this.role >= ROLES.ASSISTANT;
  }

  get isTrusted() {
    return this.role >= ROLES.TRUSTED;
  }

  get isActiveGM() {
    return game.users.activeGM === this;
  }

  get isSelf() {
    return this.id === game.userId;
  }

  hasRole(role, { exact = false } = {}) {
    const level = ROLES[role] ?? role;
    return exact ? this.role === level : this.role >= level;
  }

  hasPermission(permission) {
    return hasPermission(this, permission);
  }

  can(action) {
    return action in ROLES ? this.hasRole(action) : this.hasPermission(action);
  }

  getUserLevel(user = game.user) {
    return CONST.DOCUMENT_OWNERSHIP_LEVELS[user === this ? "OWNER" : "NONE"];
  }

  broadcastActivity(activity = {}) {
    if ("sceneId" in activity) this.viewedScene = activity.sceneId;
    send({ type: "activity", activity });
  }

  _onActivity({ sceneId, targets }) {
    if (sceneId !== undefined) this.viewedScene = sceneId;
    if (!targets) return;
    const before = new Set(this.targets);
    const after = new Set(targets.map((id) => canvas.tokens?.get(id)).filter(Boolean));
    for (const token of new Set([...before, ...after])) {
      if (before.has(token) === after.has(token)) continue;
      this.targets[after.has(token) ? "add" : "delete"](token);
      Hooks.callAll("targetToken", this, token, after.has(token));
    }
  }
}

export class Setting extends Document {
  static documentName = "Setting";

  _initialize() {
    super._initialize();
    this.value = JSON.parse(this._source.value);
  }

  #notify(options, userId) {
    const config = game.settings.settings.get(this.key);
    if (!config || (this.user && this.user !== game.userId)) return;
    config.onChange?.(game.settings.get(config.namespace, config.key), options, userId);
  }

  _onCreate(_data, options, userId) {
    this.#notify(options, userId);
  }

  _onUpdate(_changed, options, userId) {
    this.#notify(options, userId);
  }

  /** Keeps packages in step when a test empties the world. */
  _onDelete(options, userId) {
    this.#notify(options, userId);
  }
}
