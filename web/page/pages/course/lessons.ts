// What src/course sends, and the learner's files.

import type { Game } from "../../core/players";
import { type Message, messageOf } from "../../core/text";
import type { BoardView } from "../../ui/Board";

export interface Overview {
  lessons: OverviewRow[];
  next: number | null;
  best_opponent: string | null;
}

export interface OverviewRow {
  lesson: number;
  title: Message;
  passed: boolean;
  steps: number;
  steps_passed: number;
}

export interface Standing {
  passed: boolean;
  steps: number;
  steps_passed: number;
  hints_shown: number;
  has_file: boolean;
}

/** A lesson at its present step. */
export interface Lesson {
  lesson: number;
  step: number | null;
  title: Message;
  task: Message;
  body: ProseData;
  path: string;
  hints: ProseData[];
  focus_lines: number[];
  game: Game | null;
  board: BoardView | null;
  is_listing: boolean;
  ladder: string[];
  solution: string;
  solution_board: BoardView | null;
}

export interface ProseData {
  english: Block[];
  japanese: Block[];
}

export interface Span {
  kind: "text" | "code";
  text: string;
}

export type Block =
  | { kind: "heading" | "paragraph" | "task"; content: Span[] }
  | { kind: "list"; content: { is_numbered: boolean; items: Span[][] } }
  | { kind: "table"; content: Span[][][] }
  | { kind: "code"; content: string }
  | { kind: "boards"; content: { board: BoardView; caption: string }[] }
  | { kind: "screen"; content: Screen }
  | { kind: "tree"; content: TreeNode }
  | { kind: "luck"; content: Luck }
  | { kind: "experiment"; content: { label: string; experiment: ExperimentData } };

export interface Screen {
  columns: number;
  rows: number;
  x: number;
  y: number;
  character: string;
}

export interface TreeNode {
  text: string;
  children: TreeNode[];
}

export interface Luck {
  games: number;
  /** How many matches ended nearest to 0%, 10% and so on. */
  matches: number[];
}

interface Contest {
  player: string;
  noise: number | null;
  /** Null for the lesson's. */
  game: Game | null;
}

export interface TrainingData extends Contest {
  run: "train";
  against: string;
  second: string | null;
  games: number;
}

export type ExperimentData =
  | { run: "play"; opponent: string }
  | ({ run: "match"; opponent: string; games: number | null; opening: number | null } & Contest)
  | TrainingData
  | { run: "sweep"; player: string; vary: string; games: number | null }
  | { run: "audit" | "explain" | "solve" };

/** What a check found. */
export interface Outcome {
  heading: Message;
  passed: boolean;
  is_new_step: boolean;
  next: number | null;
  warnings: Message[];
  summary: Message[];
  screens: [string[][], string[][]] | null;
  line: { number: number; text: string } | null;
  advice: Message[];
  next_step: "Reset" | "Solve" | { Play: string } | null;
}

export type Answer<T> = { value: T; error?: undefined } | { value?: undefined; error: Message };

/** The data that a call of the core gives, or why it gave none. */
export function ask<T>(call: () => string): Answer<T> {
  try {
    return { value: JSON.parse(call()) as T };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
