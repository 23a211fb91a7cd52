// What the server sends. docs/table.md says what each key holds.

import type { Action, Odds, Seat, Table } from "../../_pages/parts.js";

export interface Range { lowest: number; highest: number }

export interface Choice {
  id?: string;
  group: string;
  label: string;
  colour?: string;
  value?: number;
  space?: number;
  side?: string;
  pile?: string;
  kind?: string;
  number?: Range;
  start?: number;
  stakes?: string;
  question?: string;
  questions?: (Range & { text: string })[];
  refusal?: string;
}

export interface Person { id: string; name: string; seat: number | null; host: boolean; phone: boolean; here: boolean }
export interface Field extends Range { name: string; words: string[] | null }
export interface Fix { id: string; label: string; fields: Field[] }
export interface Rule { rule: string; label: string; about: string; default: string | number; values?: string[] | null; highest?: number }

export interface Level {
  level: string;
  label: string;
  about: string;
  fewest: number;
  most: number;
  rules: Rule[];
  bots: string | null;
  bots_needed: number;
  cannot: string;
}

export interface Game { game: string; title: string; about: string; levels: Level[] }
export interface Network { tv: string | null; reached: boolean; others: { address: string; interface: string }[] }

export interface State {
  connected: boolean;
  notice: string;
  id: string | null;
  title: string;
  moves: number;
  version: string;
  stage: "lobby" | "playing" | "over";
  table: Table | null;
  story: Action[];
  seats: (Seat & { awaited: boolean; secrets: boolean })[];
  odds: Odds | null;

  join: { url: string } | null;
  network: Network | null;
  may_invite: boolean;
  host: boolean;
  host_gone: boolean;
  party: Person[];
  me: { id: string; name: string } | null;
  known_names: string[];
  catalog: Game[];
  unfinished: { id: string; game: string; title: string; level: string; players: string[]; moves: number }[];
  lesson: string | null;
  asking: { player: string | null; text: string; code: string } | null;
  asked: { code: string; declined: boolean } | null;

  seat: number | null;
  choices: Choice[];
  unavailable: Choice[];
  undo: { text: string; asks: boolean } | null;
  may_hint: boolean;
  hint: { id: string; label: string; text: string }[] | null;
  may_enter: boolean;
  others: { seat: number | null; name: string; choices: Choice[] }[];
  fixes: Fix[];
  dice_sets: { label: string; set: string }[];
  may_bot: boolean;
  menu: boolean;

  tonight: { name: string; wins: number; played: number }[];
  league: { name: string; rating: number; place: number; change: number; was: number | null }[];
  bgstats: string | null;
  review: string | null;
  review_percent: number | null;
  own_review: string[] | null;
}

/** A refusal has a `reason`. */
export interface Answer { reason?: string; text?: string; question?: string; remarks?: string[] }
