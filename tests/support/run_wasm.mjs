// node run_wasm.mjs micropython.mjs [--pipe=NAME=FD]... [--repeat-last=COUNT] [--heap=BYTES] [--keep=FOLDER] SCRIPT...
// Copies the working directory into the WebAssembly build's own file system and runs each script there.
// A pipe appears as /dev/NAME. The last COUNT scripts repeat until one of them raises.
// FOLDER is copied back at the end.
import { mkdirSync, readdirSync, readFileSync, readSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    pipe: { type: "string", multiple: true },
    "repeat-last": { type: "string" },
    heap: { type: "string" },
    keep: { type: "string" },
  },
});
const [build, ...scripts] = positionals;
const { loadMicroPython } = await import(pathToFileURL(build));
const printed = [];
// The collector takes any word that looks like an address for one, and ordinary data looks like a low address.
// The heap lies above the Python stack, so an enormous stack, which is never touched, lifts it to the board's.
const stackWords = values.heap ? 0x3ff00000 / 4 : 16 << 10;
const python = await loadMicroPython({
  heapsize: Number(values.heap ?? 32 << 20),
  pystack: stackWords,
  stdout: (line) => printed.push(`${line}\n`),
});

function copy(from, to) {
  python.FS.mkdir(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [`${from}/${entry.name}`, `${to}/${entry.name}`];
    if (entry.isDirectory()) copy(source, target);
    else python.FS.writeFile(target, readFileSync(source));
  }
}

function copyBack(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const name of python.FS.readdir(folder).filter((name) => !name.startsWith("."))) {
    const path = `${folder}/${name}`;
    if (python.FS.isDir(python.FS.stat(path).mode)) copyBack(path);
    else writeFileSync(path, python.FS.readFile(path));
  }
}

function addPipe(name, descriptor) {
  const device = python.FS.makedev(100, descriptor);
  python.FS.registerDevice(device, {
    read: (_, memory, at, length) => readSync(descriptor, memory, at, length),
    write: (_, memory, at, length) => writeSync(descriptor, memory, at, length),
  });
  python.FS.mkdev(`/dev/${name}`, device);
}

function run(names) {
  for (const name of names) python.runPython(readFileSync(name, "utf8"));
}

for (const [name, descriptor] of (values.pipe ?? []).map((pipe) => pipe.split("="))) {
  addPipe(name, Number(descriptor));
}
copy(".", "/script");
python.FS.chdir("/script");
try {
  run(scripts);
  while (values["repeat-last"]) run(scripts.slice(-Number(values["repeat-last"])));
} catch (error) {
  console.error(error.message ?? error);
  process.exitCode = 1;
}
if (values.keep && python.FS.analyzePath(values.keep).exists) copyBack(values.keep);
process.stdout.write(printed.join(""));
