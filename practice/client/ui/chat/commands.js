import { isV14 } from "../../core/version.js";
import { currentMode, modeId, modeSetting } from "./modes.js";

function rollCommand(names, mode) {
  async function fn(command, match, chatData, createOptions) {
    const [formula, flavor] = match[2].split("#").map((part) => part.trim());
    const rollData = ChatMessage.getSpeakerActor(chatData.speaker)?.getRollData();
    const roll = await new Roll(formula, rollData).evaluate();
    Object.assign(chatData, { rolls: [roll], content: String(roll.total) }, flavor && { flavor });
    createOptions[modeSetting()] = mode ? modeId(mode) : currentMode();
  }
  return { rgx: new RegExp(`^(/(?:${names}) )([^]*)`, "i"), fn, isRoll: true };
}

function whisper(command, match, chatData) {
  const names = match[2].replace(/[[\]]/g, "").split(",");
  const recipients = names.flatMap((name) => ChatMessage.getWhisperRecipients(name.trim()));
  if (recipients.length === 0) throw new Error("No target users exist for this whisper.");
  Object.assign(chatData, { whisper: recipients.map((user) => user.id), content: match[3] });
}

function speak(command, match, chatData) {
  chatData.content = match[2];
  if (command === "ooc") delete chatData.speaker;
}

export const CHAT_COMMANDS = {
  roll: rollCommand("r|roll"),
  gmroll: rollCommand("gmr|gmroll", "gm"),
  blindroll: rollCommand("br|broll|blindroll", "blind"),
  selfroll: rollCommand("sr|selfroll", "self"),
  publicroll: rollCommand("pr|publicroll", "public"),
  ic: { rgx: /^(\/ic )([^]*)/i, fn: speak },
  ooc: { rgx: /^(\/ooc )([^]*)/i, fn: speak },
  whisper: { rgx: /^(\/w(?:hisper)?\s)(\[[^\]]+]|\S+)\s*([^]*)/i, fn: whisper },
};

/** v14's editor wraps what was typed in a paragraph, which is dropped before commands are matched. */
export function parseCommand(message) {
  const text = isV14() ? message.replace(/^<p>([^]*)<\/p>$/, "$1") : message;
  for (const [command, { rgx, fn }] of Object.entries(CHAT_COMMANDS)) {
    const match = text.match(rgx);
    if (match) return [command, match, fn];
  }
  const unknown = text.match(/^(\/\S+)/);
  return unknown ? ["invalid", unknown] : ["none", [message, "", message]];
}
