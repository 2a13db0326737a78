// Who shares this browser, who is using it now, and in which language.

import { computed, signal } from "@preact/signals";

export type Language = "en" | "ja";

export interface Learner {
  id: string;
  /** Empty until the first learner gives a name. */
  name: string;
}

interface Settings {
  language?: Language;
  learners: Learner[];
  /** The id of the learner whom a new tab starts with. */
  last: string;
}

/** The number is the format. */
const KEY = "sanmoku/settings/1";
const FIRST: Learner = { id: "first", name: "" };

function load(): Settings | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "") as Partial<Settings>;
    const learners = stored.learners?.filter((it) => it.id && typeof it.name === "string");
    const language =
      stored.language === "ja" || stored.language === "en" ? stored.language : undefined;
    return learners?.length ? { language, learners, last: stored.last ?? "" } : undefined;
  } catch {
    return undefined;
  }
}

const settings = signal<Settings>(load() ?? { learners: [FIRST], last: FIRST.id });
/** Each tab keeps its own learner, so that choosing another in one does not mix up their work. */
const chosen = signal(settings.value.last);

function update(change: Partial<Settings>): void {
  settings.value = { ...settings.value, ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(settings.value));
  } catch {
    // The choice then lasts as long as the page.
  }
}

addEventListener("storage", ({ key }) => {
  if (key === KEY) settings.value = load() ?? settings.value;
});

export const language = computed<Language>(
  () => settings.value.language ?? (/^ja\b/.test(navigator.language) ? "ja" : "en"),
);
export const learners = computed(() => settings.value.learners);
export const learner = computed<Learner>(
  () => learners.value.find((it) => it.id === chosen.value) ?? learners.value[0] ?? FIRST,
);

export function setLanguage(language: Language): void {
  update({ language });
}

export function chooseLearner(id: string): void {
  chosen.value = id;
  update({ last: id });
}

/** Replaces the list, which must not be empty. */
export function setLearners(learners: Learner[]): void {
  update({ learners });
}
