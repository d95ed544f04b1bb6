// Loads a JavaScript entry once and calls it many times. `run/driven.py` describes the protocol.
//
// The entry runs in Node's main context, where its global variables are fast. `serve` runs in a
// context of its own, so that an entry may change any built-in object or prototype.

const fs = require("node:fs");
const vm = require("node:vm");

/** It yields when the entry has work pending, and is resumed once Node has no more to do. */
function* serve(host) {
  const { readSync, writeSync, ftruncateSync, Buffer, Script, types, process, entry } = host;
  // biome-ignore lint/suspicious/noShadowRestrictedNames: a global is slow in such a context
  const { Array, BigInt, Function, JSON, Map, Number, Object, Reflect, Set, Symbol } = globalThis;
  const [REQUESTS, REPLIES, MAX_DEPTH] = [198, 199, 100];
  const [HUGE, EXIT] = [Symbol(), Symbol()];
  const { cpuUsage, reallyExit, getActiveResourcesInfo } = process;
  const clock = process.hrtime.bigint;
  const chunk = Buffer.allocUnsafe(1 << 16);
  const builtIn = new Set(Object.getOwnPropertyNames(entry.global));
  let [serial, room, exitStatus] = [0, 0, null];
  let uncaught = []; // errors from the entry's callbacks

  function readExactly(size) {
    const data = Buffer.allocUnsafe(size);
    for (let done = 0; done < size; ) {
      done += readSync(REQUESTS, data, done, size - done, null) || reallyExit(0);
    }
    return data.latin1Slice();
  }

  const readText = () => readExactly(Number(readExactly(10)));

  /** What was written to a standard stream, in hexadecimal. */
  function drain(descriptor) {
    let hex = "";
    for (let size = 1; size; hex += size ? chunk.hexSlice(0, size) : "") {
      size = readSync(descriptor, chunk, 0, chunk.length, hex.length / 2);
    }
    if (hex) ftruncateSync(descriptor, 0);
    return hex;
  }

  function reply(status, value, seconds = 0) {
    const times = seconds.toFixed(6);
    let line = `[${++serial},"${status}",${value},"${drain(1)}",${times},"${drain(2)}"]\n`;
    while (line) line = line.slice(writeSync(REPLIES, line));
  }

  // Arguments

  function revive(_, value) {
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    const [[tag, content]] = Object.entries(value);
    switch (tag) {
      case "int": {
        const exact =
          content[0] === "-" ? -BigInt(`0x${content.slice(1)}`) : BigInt(`0x${content}`);
        const near = Number(exact);
        return Number.isFinite(near) && BigInt(near) === exact ? near : exact;
      }
      case "bigint":
        return BigInt(content);
      case "float":
        return Number(content.replace("inf", "Infinity"));
      case "bytes":
        return Buffer.from(content, "hex");
      case "set":
      case "frozenset":
        return new entry.Set(content);
      case "dict": {
        const isName = (pair) => typeof pair[0] === "string" || Number.isInteger(pair[0]);
        const plain = Array.from(content).every((pair) => isName(pair) || isBig(pair[0]));
        return plain ? entry.fromEntries(content) : new entry.Map(content);
      }
      default:
        return content;
    }
  }

  const isBig = (value) => typeof value === "bigint";
  const parsed = (text) => (text.includes("{") ? entry.parse(text, revive) : entry.parse(text));

  // Answers

  function spend(size) {
    room -= size;
    if (room < 0) throw HUGE;
  }

  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const quoted = (text) => JSON.stringify(text).replace(/[^ -~]/g, escaped);
  const opaque = (name) => `{"opaque":[${quoted(`<${name}>`)},true]}`;

  function encodeNumber(number) {
    if (Number.isSafeInteger(number)) return `${number}`;
    // With an exponent, so that the digits of a rounded integer are never read as an exact one.
    if (Number.isFinite(number)) return number.toExponential();
    return `{"float":"${number}"}`;
  }

  /** `asKey` gives a form that Python can hash. `take` cuts an endless iterator short. */
  function encode(value, depth, asKey, take) {
    spend(1);
    if (depth > MAX_DEPTH) throw HUGE;
    switch (typeof value) {
      case "number":
        return encodeNumber(value);
      case "string":
        spend(value.length);
        return quoted(value);
      case "boolean":
        return `${value}`;
      case "bigint": {
        const hex = value.toString(16);
        spend(hex.length >> 1);
        return `{"int":"${hex}"}`;
      }
      case "undefined":
        return "null";
      case "object":
        return value === null ? "null" : encodeObject(value, depth + 1, asKey, take);
      default:
        return opaque(typeof value);
    }
  }

  function encodeObject(value, depth, asKey, take) {
    if (Buffer.isBuffer(value)) {
      spend(value.length);
      return `{"bytes":"${value.hexSlice()}"}`;
    }
    if (Array.isArray(value) || types.isTypedArray(value)) {
      const items = [];
      spend(value.length);
      for (let at = 0; at < value.length; at++) items.push(encode(value[at], depth, asKey));
      return asKey ? `{"tuple":[${items}]}` : `[${items}]`;
    }
    if (types.isBoxedPrimitive(value)) return encode(value.valueOf(), depth, asKey);
    if (types.isSet(value)) {
      const items = Array.from(Set.prototype.values.call(value), (v) => encode(v, depth, true));
      // Two equal arrays are two items here, and must not become one.
      const tag = new Set(items).size < items.length ? "tuple" : asKey ? "frozenset" : "set";
      return `{"${tag}":[${items}]}`;
    }
    if (types.isMap(value) && !asKey) {
      return encodePairs("dict", Array.from(Map.prototype.entries.call(value)), depth);
    }
    if (typeof value[Symbol.iterator] === "function") {
      const items = [];
      for (const item of value) {
        spend(10);
        if (items.push(encode(item, depth, asKey)) === take) break;
      }
      return `{"stream":[${items}]}`;
    }
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind !== "Object" || asKey) return opaque(kind);
    return encodePairs("object", Object.entries(value), depth);
  }

  function encodePairs(tag, pairs, depth) {
    const keys = pairs.map(([key]) => encode(key, depth, true));
    const items = pairs.map(([, item], at) => `[${keys[at]},${encode(item, depth, false)}]`);
    return `{"${new Set(keys).size < keys.length ? "tuple" : tag}":[${items}]}`;
  }

  function replyFailure(error) {
    if (error === HUGE) return reply("huge", "null");
    if (exitStatus !== null) {
      return reply("error", `["exited instead of answering","",${exitStatus},null,null]`);
    }
    const isError = types.isNativeError(error);
    const thrown = Object(error) === error ? "an object" : String(error);
    const message = isError ? `${error.name}: ${error.message}` : `Uncaught ${thrown}`;
    if (message.startsWith("RangeError: Array buffer allocation")) return reply("memory", "null");
    const lines = isError ? String(error.stack).split("\n") : [];
    const frames = lines.filter((line) => /^ +at /.test(line) && line.includes(`${file}:`));
    const shown = frames.length || !lines[0]?.startsWith(`${file}:`) ? [] : lines.slice(0, 3);
    const place = /:(\d+)(?::(\d+))?/.exec((frames[0] ?? shown[0])?.split(file)[1] ?? "") ?? [];
    const traceback = [...shown, message, ...frames.slice(0, 5)].join("\n");
    const column = place[2] ?? (shown[2]?.indexOf("^") + 1 || null);
    const parts = [quoted(message.slice(0, 1000)), quoted(traceback.slice(-3000)), 1];
    reply("error", `[${parts},${place[1] ?? null},${column}]`);
  }

  // The entry

  function compiled() {
    try {
      return new Script(source, { filename: file });
    } catch (error) {
      // An anonymous `function` is a usual answer, but no statement.
      if (!/^\s*(async\s+)?function[\s*]*\(/.test(source)) throw error;
      source = `0,${source}`;
      return new Script(source, { filename: file, columnOffset: -2 });
    }
  }

  function functionNamed(name) {
    try {
      const value = entry.eval(name);
      return typeof value === "function" ? value : undefined;
    } catch {
      return undefined;
    }
  }

  const addedGlobals = () =>
    Object.getOwnPropertyNames(entry.global).filter((n) => !builtIn.has(n));

  /** Run the source. Gives what could be its function, by name, likeliest first. */
  function load() {
    const before = wanted && functionNamed(wanted);
    const final = compiled().runInThisContext({ displayErrors: false });
    if (wanted) {
      const found = functionNamed(wanted);
      return new Map(found && found !== before ? [[wanted, found]] : []);
    }
    const declares = /\b(let|const)\b/.test(source);
    const words = declares ? source.match(/[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*/g) : [];
    const names = [...new Set([...addedGlobals(), ...words.filter((n) => !builtIn.has(n))])];
    const named = names.map((name) => [name, functionNamed(name)]).filter(([, value]) => value);
    const last = named.filter(([, value]) => value === final);
    if (typeof final === "function" && !last.length) return new Map([["", final]]);
    const end = ([, value]) => {
      const text = Function.prototype.toString.call(value);
      return source.includes(text) ? source.lastIndexOf(text) + text.length : 0;
    };
    const byPlace = named.slice().sort((a, b) => end(a) - end(b));
    const usual = named.filter(([name]) => name === "f");
    return new Map([...usual, ...last.slice(-1), ...byPlace.slice(-1)]);
  }

  /** Load afresh, or an entry that remembers answers would only look them up. */
  function reloaded(name) {
    for (const added of addedGlobals()) Reflect.deleteProperty(entry.global, added);
    return entry.eval(name ? `${source}\n;${name}` : source);
  }

  /** Let the entry's timers and promises finish. Gives the value, or what it promises. */
  function* finished(value) {
    const isPromise = types.isPromise(value);
    // Node does not list queued callbacks, and a wait after each call would be slow. So they are
    // looked for only if the value is no plain answer, such as a stream or `undefined`.
    const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
    if (!isObject && value !== undefined && !getActiveResourcesInfo?.().length) return value;
    const results = isPromise ? [] : [value];
    const keep = (list) => (item) => list.push(item);
    if (isPromise) Reflect.apply(entry.whenSettled, value, [keep(results), keep(uncaught)]);
    yield;
    if (uncaught.length) throw uncaught[0];
    if (!results.length) throw new Error("its promise is never settled");
    return results[0];
  }

  function call(callee, args, cuts, fed) {
    if (fed) host.feed(args[0]);
    let [value, start] = [callee, fed ? 1 : 0];
    for (const end of [...cuts, args.length]) {
      if (typeof value !== "function") {
        throw new TypeError(`it takes only ${start} of the ${args.length} arguments`);
      }
      const some = [];
      while (start < end) some.push(args[start++]);
      value = Reflect.apply(value, undefined, some);
    }
    return value;
  }

  function cpuSeconds() {
    const { user, system } = cpuUsage();
    return (user + system) / 1e6;
  }

  /** `work` gives a status and an encoded value. An exit counts even if the entry caught it. */
  function* answer(work) {
    exitStatus = null;
    uncaught = [];
    const start = cpuSeconds();
    try {
      const [status, value] = yield* work();
      if (exitStatus !== null) throw EXIT;
      reply(status, value, cpuSeconds() - start);
    } catch (error) {
      replyFailure(error);
    }
  }

  function* stopwatch(callee, inputs, cuts, fed) {
    const start = clock();
    for (let at = 0; at < inputs.length; at++) {
      const value = call(callee, inputs[at], cuts, fed);
      if (types.isPromise(value)) yield* finished(value);
      if (types.isGeneratorObject(value)) Array.from(value);
    }
    yield* finished(null);
    return Number(clock() - start) / 1e9;
  }

  process.exit = (status) => {
    exitStatus ??= Number(status ?? process.exitCode ?? 0) & 255;
    throw EXIT;
  };
  process.on("uncaughtException", (error) => uncaught.push(error));
  reply("ok", "null");
  const [, file, wanted, most] = JSON.parse(readText());
  let source = host.prepare(file);
  let functions = new Map();
  for (const name of Object.getOwnPropertyNames(entry.global)) builtIn.add(name);
  yield* answer(function* () {
    functions = load();
    if (functions.size) yield* finished(null);
    return ["ok", `[${Array.from(functions.keys(), (name) => `[${quoted(name)},0,null,"()"]`)}]`];
  });
  for (;;) {
    const [verb, name, cuts, changed, fed, number] = JSON.parse(readText());
    const text = readText();
    if (verb === "time") {
      yield* answer(function* () {
        let seconds = 0;
        for (let loop = 0; loop < number; loop++) {
          seconds += yield* stopwatch(reloaded(name), parsed(text), cuts, fed);
          drain(1);
          drain(2);
        }
        return ["ok", seconds.toFixed(9)];
      });
      continue;
    }
    const inputs = parsed(text);
    for (let at = 0; at < inputs.length; at++) {
      yield* answer(function* () {
        const returned = yield* finished(call(functions.get(name), inputs[at], cuts, fed));
        const value = changed === null ? returned : inputs[at][changed];
        room = 2 * most;
        return [value ? "truthy" : "falsy", encode(value, 0, false, number)];
      });
    }
  }
}

/** Give the entry what Node gives a module, and read its source. */
function prepare(file) {
  const [__dirname, exports] = [process.cwd(), {}];
  const __filename = `${__dirname}/${file}`;
  process.argv[1] = __filename;
  Object.assign(globalThis, { require, module: { exports }, exports, __filename, __dirname });
  return fs.readFileSync(file, "utf8");
}

let input; // a descriptor for writing the file that is the standard input

/** Replace the standard input. Node cannot seek, so the file is opened anew. */
function feed(data) {
  input ??= openSync("/dev/stdin", "r+");
  ftruncateSync(input, 0);
  writeSync(input, data, 0, data.length, 0);
  closeSync(0);
  openSync(`/dev/fd/${input}`, "r"); // it gets the lowest free number
  let stream;
  const get = () => (stream ??= createReadStream(null, { fd: 0, autoClose: false }));
  defineProperty(process, "stdin", { __proto__: null, get, configurable: true });
}

function resume() {
  server.next();
  setImmediate(() => {}); // `beforeExit` comes again only if the event loop has had work
}

// The entry may replace any of these globals.
const { readSync, writeSync, ftruncateSync, openSync, closeSync, createReadStream } = fs;
const { process, setImmediate } = globalThis;
const { parse } = JSON;
const { fromEntries, defineProperty } = Object;
const whenSettled = Promise.prototype.then;
const entry = { global: globalThis, eval, parse, fromEntries, whenSettled, Map, Set };
const { types } = require("node:util");
const host = { readSync, writeSync, ftruncateSync, Buffer, types, process, entry, prepare, feed };
const server = vm.runInNewContext(`(${serve})`)({ ...host, Script: vm.Script });
process.on("beforeExit", resume);
resume();
