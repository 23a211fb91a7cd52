// controls.js is no file: sources.py gathers it from the games' folders.

import type { Choice, Fix } from "../_table/page/state.js";
import type { Attributes, Child } from "./dom.js";

/** What makes an element the button for a choice, be it available or not. */
export type Press = (choice: Choice) => Attributes;

/** How a game's choices look on a phone. Without it each is a plain button. */
export interface Controls<T = never> {
  /** By group, and then side or pile: the words, icon and question of a button that opens many choices. */
  folds?: Record<string, string[] | undefined>;
  /** By group: a heading for choices that `picker` draws on the first screen. */
  rows?: Record<string, string | undefined>;
  /** Draws one row's or one fold's choices, unavailable ones too. Null leaves them as plain buttons. */
  picker?(choices: Choice[], press: Press, table: T): Child;
  /** A plain button's colour and icon. */
  look?(choice: Choice): { colour?: string; picture?: string };
  /** What goes before a score. */
  coin?: string;
  /** What only this seat may see, and whether there is anything to hide. */
  secrets?(table: T, seat: number, hidden: boolean): { shown: Child; any: boolean };
  /** Whether play waits for the host to choose the dice. */
  lacksDice?(table: T): boolean;
  /** Whether a fix is a usual part of this game, and so kept at hand. */
  isUsual?(fix: Fix): boolean;
}

export const GAMES: Record<string, Controls | undefined>;
