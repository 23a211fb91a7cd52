// node run_wasm.mjs micropython.mjs SCRIPT...
// Copies the working directory into the WebAssembly build's own file system and runs each script there.
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [build, ...scripts] = process.argv.slice(2);
const { loadMicroPython } = await import(pathToFileURL(build));
const printed = [];
const python = await loadMicroPython({
  heapsize: 32 << 20,
  pystack: 16 << 10,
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

copy(".", "/script");
python.FS.chdir("/script");
try {
  for (const script of scripts) python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message ?? error);
  process.exitCode = 1;
}
process.stdout.write(printed.join(""));
