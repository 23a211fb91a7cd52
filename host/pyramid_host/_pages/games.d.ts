// games.js is no file: sources.py writes it from the catalog.

import type { Drawing, Options } from "./parts.js";

/** The `drawGame` of each game's page.js, by the game's slug. */
export const GAMES: Record<string, ((table: never, options: Options) => Drawing) | undefined>;
