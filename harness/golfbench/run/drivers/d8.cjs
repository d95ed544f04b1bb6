// Runs a program as V8's own shell, d8, does on code.golf: with `print`, `write` and `arguments`,
// and with nothing of Node's. Usage: node d8.cjs FILE ARGUMENT...

const { readFileSync, writeSync } = require("node:fs");
const vm = require("node:vm");

// The entry may replace any global, and most of these are about to be deleted.
// biome-ignore lint/suspicious/noShadowRestrictedNames: these are the originals
const { Buffer, Date, Error, String, performance, process, setImmediate } = globalThis;
const { now } = Date;
const [file, ...words] = process.argv.slice(2);
const source = readFileSync(file, "utf8");
const BUFFERED = 1 << 13; // characters; output also waits for no more than the next millisecond

let [pending, flushedAt, hasPrinted] = ["", 0, false];

function flush() {
  const data = Buffer.from(pending);
  for (let done = 0; done < data.length; ) done += writeSync(1, data, done);
  pending = "";
  flushedAt = now();
}

// Half of a surrogate pair must not join with a half that is printed later.
const wellFormed = Function.prototype.call.bind(
  String.prototype.toWellFormed ?? Function("return this.replace(/\\p{Cs}/gu, '\\ufffd')"),
);

function joined(values) {
  let text = "";
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    const word = typeof value === "symbol" ? `${value.description}` : `${value}`;
    text += at ? ` ${word}` : word;
  }
  return wellFormed(text);
}

function output(text) {
  pending += text;
  hasPrinted ||= text !== "";
  if (pending.length > BUFFERED || now() !== flushedAt) flush();
}

function printErr(...values) {
  writeSync(2, `${joined(values)}\n`);
}

const labelled = (label) => {
  return (...values) => output(`${label}${joined(values)}\n`);
};

/** d8 reports an error on standard output, so a crash spoils an answer that was right. */
function crash(error) {
  const report = `${error?.stack ?? `Uncaught ${String(error)}`}`;
  const message = error instanceof Error ? `${error}` : report;
  if (hasPrinted) output(`${message}\n`);
  printErr(report.replace(/\n +at .*\bd8\.cjs:.*/g, ""));
  process.exit(1);
}

const standard = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
for (const name of Object.getOwnPropertyNames(globalThis)) {
  if (!standard.includes(name) || name === "WebAssembly") delete globalThis[name];
}
delete globalThis[Symbol.toStringTag];
Object.assign(globalThis, {
  arguments: words,
  print: (...values) => output(`${joined(values)}\n`),
  write: (...values) => output(joined(values)),
  printErr,
  readline: () => undefined,
  quit: (status) => process.exit(status | 0),
  version: () => process.versions.v8,
  setTimeout: (task) => void setImmediate(task), // d8 ignores the delay
  performance: { now: () => performance.now() },
  console: {
    log: labelled(""),
    warn: labelled("console.warn: "),
    info: labelled("console.info: "),
    debug: labelled("console.debug: "),
    error: (...values) => printErr("console.error:", ...values),
  },
});
process.on("exit", flush).on("uncaughtException", crash).on("unhandledRejection", crash);
try {
  new vm.Script(source, { filename: file }).runInThisContext({ displayErrors: false });
} catch (error) {
  crash(error);
}
flush();
