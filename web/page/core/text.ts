// Text in the user's language.

import { language } from "./settings";

/** The core's `Message`. */
export interface Message {
  english: string;
  japanese: string;
}

/** One of the page's own labels. Rules, findings and results come from the core as messages. */
export function tr(english: string, japanese: string): string {
  return language.value === "ja" ? japanese : english;
}

export function say(message: Message): string {
  return tr(message.english, message.japanese);
}

/** What went wrong. The core throws a message as JSON; anything else is a fault of ours. */
export function messageOf(error: unknown): Message {
  if (typeof error === "string" && error.startsWith("{")) return JSON.parse(error) as Message;
  console.error(error);
  return {
    english: `Something went wrong inside sanmoku. Your work is kept; please reload the page. (${String(error)})`,
    japanese: `sanmoku の中で問題が起きました。作ったものは残っています。ページを読みこみ直してください。(${String(error)})`,
  };
}
