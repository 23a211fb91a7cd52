// lessons.js is no file: sources.py gathers it from the games' folders.

import type { Child } from "./dom.js";

/** How to play, in a minute's reading. The first step's picture also stands for the game. */
export interface Lesson {
  land: string;
  steps: { picture: Child; heading: string; text: string }[];
}

export const GAMES: Record<string, (() => Lesson) | undefined>;
