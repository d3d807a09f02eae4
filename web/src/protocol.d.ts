// The shapes of docs/protocol.md, for the type checker.

export interface Bilingual<T = string> {
  en: T;
  zh: T;
}
export type Phrase = (
  string | { value: string } | { by: string; cases: Record<string, Phrase>; otherwise: string }
)[];

export type Player = 'first' | 'second';
export type Memory = Record<string, number>;
export interface Change {
  heap: number;
  from: number;
  to: number[];
  taken: number;
  letters?: string;
}
export interface Action {
  action: string;
  text: string;
  changes: Change[];
  memory: Memory;
  gain?: string;
  kind: 'take' | 'split' | 'pass' | 'other' | 'accept' | 'reject' | 'remove' | 'split_part';
}
export interface Position {
  heaps: number[];
  memory: Memory;
  part_memory: Record<string, number[]>;
}
export interface Event extends Position {
  player: Player;
  action: Action;
  played: Action | null;
}
export type Decision =
  | { kind: 'move' | 'veto'; player: Player }
  | { kind: 'over'; winner: Player; why: 'no_move' | 'misere' | 'all_rejected' | 'stated' | 'score' }
  | { kind: 'drawn'; why: 'stated' | 'score' | 'repetition' }
  | { kind: 'stopped' };
export interface View extends Position {
  mover: Player;
  decision: Decision;
  proposal: Action | null;
  rejected: Action[];
  rejections_left: number;
  usable_rejections: number;
  open_to_veto: boolean;
  moves: Action[];
  history: Event[];
  players?: [string, string];
  scores?: [string, string];
  part_width?: number;
  alphabet?: string;
  has_rows?: boolean;
  is_repeated?: boolean;
}
export interface Saved {
  version: number;
  game: string;
  settings: Record<string, string>;
  heaps: number[];
  computer: Player | null;
  strength: 'easy' | 'medium' | 'perfect';
  seed: number;
  actions: string[];
}
export type GameWords = Bilingual<{ title: string; rules: string[]; tells_moves: boolean }>;
export interface Written {
  game: string;
  settings: Record<string, string>;
}
export interface Preview {
  words: GameWords | null;
  heaps: number[] | null;
  letters?: string;
  termination: 'ends' | 'unknown' | 'endless' | null;
  is_over: boolean;
  errors: { game: Fault | null; settings: Record<string, Fault>; heaps: Fault | null };
}
export interface Game {
  name: string | null;
  settings: Record<string, string>;
  description: string;
  words: GameWords;
  twists: { name: string; number?: number | null }[];
}
export interface Assessment {
  player: Player;
  verdict: 'kept_win' | 'threw_away_win' | 'already_lost' | 'kept_draw' | 'threw_away_draw' | 'not_decided';
  mistake:
    | 'losing_move'
    | 'plain_nim_trap'
    | 'accepted_winning_move'
    | 'rejected_losing_move'
    | 'allows_draw'
    | null;
  better: Action[];
  punishment: Action[];
  cost?: string;
}
export type Standoff = 'draw' | 'undecided';
export interface Review {
  actions: Assessment[];
  favourite: Player;
  turning_point: number | null;
  standoff?: Standoff;
}
export interface Hint {
  action: Action;
  winning: Action[];
  standoff?: Standoff;
  lead?: string;
}
export interface Match {
  saved: Saved;
  game: Game;
  memory_words: Bilingual[];
  ending_words?: Bilingual;
  computers_turn: boolean;
  can_undo: boolean;
  view: View;
  hint?: Hint;
  review?: Review;
}
export interface Exhibit {
  id: string;
  shelf: 'ten_rules' | 'more_rules' | 'games';
  game: string;
  heaps: number[];
  description: string;
  words: GameWords;
}
export interface Level {
  id: string;
  chapter: string;
  lesson: string;
  game: string;
  heaps: number[];
  computer: Player;
}
export interface Reason {
  kind: string;
  heap?: number;
  heaps?: number;
  size?: number;
  amount?: number;
  allowed?: number[];
  candidates?: Action[];
}
export interface Fault {
  words?: Bilingual;
  kind: string;
  message?: string;
  line?: number;
  column?: number;
  reason?: Reason;
  field?: string;
}

export interface Progress {
  unit: string;
  done: number;
  total: number | null;
}
/** How a request is followed and stopped. */
export interface Watch {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
export interface Example {
  id: string;
  game: string;
  game_words: Bilingual;
  settings: Record<string, string>;
}
export interface Examples {
  catalogue: Example[];
  problems: Example[];
  twists: string[];
  twist_numbers: Record<string, string | null>;
}
export interface Outline {
  name: string | null;
  mover_setting?: string;
  rule_text: string;
  heaps: number | null;
  part: number | null;
  settings: { name: string; kind: 'param' | 'memory'; default: string | null }[];
  players?: [string, string];
  has_scores?: boolean;
  words: GameWords;
}
export interface PictureRequest {
  request: 'picture';
  game: string;
  settings: Record<string, string>;
  mover?: string;
  heaps: number;
  min: number | string;
  max: number | string;
  shown: Shown | null;
}
export type Shown = 'grundy' | 'losing' | 'length' | 'score' | 'classes';
export type Colour = [number, number, number];
export interface Grid {
  axes: string[];
  min: number;
  max: number;
  shown: Shown;
  offered: Shown[];
  values: (number | string | null)[];
  several: number[];
  marks?: string;
  key: { mark: string; colour: Colour; words: Bilingual }[];
  colours: { zero: Colour; none: Colour; several: Colour; ramp: Colour[]; loss_ramp?: Colour[] };
}
export interface Move {
  changes: { heap: number; to: string[] }[];
  memory: Record<string, string>;
}
export interface Solution {
  outcome: 'win' | 'loss' | 'draw';
  grundy: string | null;
  length?: string | null;
  score?: string;
  winner?: string | null;
  heaps: string[];
  moves: Move[];
  move_words: Bilingual[];
  letters?: (string | null)[];
  truncated?: boolean;
}
export type ValueKind = 'grundy' | 'smith' | 'canonical' | 'quotient';
export interface PositionValue {
  kind: ValueKind | null;
  value: string | null;
  mean: string | null;
  temperature: string | null;
  quotient: string | null;
  genus: string | null;
  tame: boolean | null;
}
export interface ValueTable {
  kind: ValueKind | null;
  values: (string | null)[];
  genera: (string | null)[];
  remarks: Bilingual[];
}
export interface Conclusion {
  verdict: 'proved' | 'checked' | 'refuted';
  range?: {
    tables: { heaps: number; max: string }[];
    swept: Record<string, [string, string]>;
    undecided?: number;
  };
  of?: string;
  has_premises?: boolean;
  certificate?: string;
  words: Bilingual;
  reason_words?: Bilingual;
  scope_words?: Bilingual;
  programs?: { cpp?: string; python: string };
}
export interface Counterexample {
  heaps: string[];
  params: Record<string, string>;
  memory: Record<string, string>;
}
export interface Check extends Conclusion {
  counterexample?: Counterexample;
}
export type Finding = Conclusion & { heaps?: number } & (
    | { kind: 'period'; preperiod: number; period: number; saltus: number }
    | { kind: 'formula'; of: 'losing' | 'grundy' | 'length' | 'score'; formula: string }
    | { kind: 'recurrence'; of: 'grundy'; test: string; value: string; smaller: string }
    | { kind: 'automaton'; numeration: string; states: number; places?: number[] }
    | ({ kind: 'quotient' } & Quotient)
  );
/** It has a period, or else a largest heap. */
export interface Quotient {
  order: number;
  losing: number;
  tame: boolean;
  presentation: string;
  losing_elements: string[];
  elements: string[];
  preperiod?: number;
  period?: number;
  max?: number;
}
export interface Discovery {
  findings: Finding[];
  tried: string[];
  tried_words: Bilingual[];
}
