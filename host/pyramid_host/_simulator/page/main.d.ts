// What main.js, which has no types, gives the modules that do.

export type Order =
  | { key: string; down: boolean; at: number }
  | { touch: [number, number]; down: boolean; at: number }
  | { power: boolean }
  | { self_test: true };

export interface View {
  state: "on" | "off" | "stopped";
  brightness: number;
  text: string[];
}

// x, y, width, height, and the pixels in RGB565 with the high byte first
export type Patch = [number, number, number, number, Uint8Array];

export interface TouchView extends View {
  negative: boolean;
  swapped: boolean;
  buttons: { key: string; label: string; box: [number, number, number, number] }[];
  screen?: string; // all of its pixels, in base64
  patches?: Patch[]; // or only those that have changed
}

export function sendTo(device: (order: Order) => void): void;
export function show(view: View): void;
export function showLost(): void;
