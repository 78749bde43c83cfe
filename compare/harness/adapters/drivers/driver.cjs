// Runs a JavaScript file, or an adapter's `main` in that file's own scope. Modules of either kind
// are loaded here, so that a function need not be exported, nor an import have its ending.
// `take` reads the next value that the adapter passed, and `give` gives one back, as JSON.
const fs = require("fs");
const path = require("path");
const { createRequire } = require("module");
const vm = require("vm");

const edits = require("./edits.json");
const main = fs.readFileSync(path.join(__dirname, "main.txt"), "utf8");
const [file] = process.argv.splice(2, 1);
const MOST_LINKS = 100000;
const PARAMETERS = ["require", "module", "exports", "__filename", "__dirname", "__expose"];
const modules = {};

// Its imports and exports as CommonJS has them, with every line in its place.
function asCommonJs(code) {
  const names = [];
  const listed = (list) => list.split(",").filter((it) => it.trim()).map((it) => it.trim().split(/\s+as\s+/));
  const rewritten = code
    .replace(/^\uFEFF?#!.*/, "")
    .replaceAll("import.meta.url", "require('url').pathToFileURL(__filename).href")
    .replace(/^import\s+(?:([\w$]+)\s*,?\s*)?(?:\*\s*as\s+([\w$]+)|(\{[^}]*\}))?\s*(?:from\s*)?(["'].+?["'])/gm,
      (all, first, whole, some, from) => [
        first && `var ${first} = require(${from}).default ?? require(${from})`,
        (whole || some) && `var ${whole ?? some.replace(/\s+as\s+/g, ": ")} = require(${from})`,
      ].filter(Boolean).join("; ") || `require(${from})`)
    .replace(/^export\s*(?:\*|\{[^}]*\})\s*from\s*(["'].+?["'])/gm, "Object.assign(exports, require($1))")
    .replace(/^export\s*\{([^}]*)\}/gm, (all, list) => (names.push(...listed(list)), all.replace(/./g, "")))
    .replace(/^export\s+(default\s+)?(?=(?:async\s+)?(?:function\*?|class|const|let|var)\s+([\w$]+))/gm,
      (all, isDefault, name) => (names.push([name, isDefault && "default"]), ""))
    .replace(/^export\s+default\s/gm, "exports.default = ");
  const getters = names.map(([name, as]) => `Object.defineProperty(exports, "${as ?? name}", { get: () => ${name}, enumerable: true });`);
  return getters.join(" ") + rewritten;
}

// Without the top-level lines that try the solver out.
function withoutDemonstration(code) {
  const called = [...main.matchAll(/([\w$]+)\(/g)].map((it) => it[1].replaceAll("$", "\\$"));
  const line = `^(console\\.\\w+|main|(?:[\\w$]+\\.)?(?:${called.join("|")}))\\([^\`\\n]*\\);?[ \\t]*(//.*)?$`;
  return code.replace(new RegExp(line, "gm"), "");
}

function compiled(name) {
  let code = asCommonJs(edits[name] ?? fs.readFileSync(name, "utf8"));
  if (main) code = withoutDemonstration(code);
  const body = `{ __expose((__code) => eval(__code)); ${code}\n}`;
  try {
    return vm.compileFunction(body, PARAMETERS, { filename: name });
  } catch (error) {
    if (!/await/.test(error.message)) throw error;
    return vm.compileFunction(`return (async () => ${body})()`, PARAMETERS, { filename: name });
  }
}

function load(name, expose = () => {}) {
  if (modules[name]) return modules[name].exports;
  const own = (modules[name] = { exports: {} });
  const theirs = createRequire(name);
  const ours = (wanted) => {
    const place = path.resolve(path.dirname(name), wanted);
    const found = ["", ".js", ".mjs", ".cjs", "/index.js"].map((it) => place + it)
      .find((it) => wanted.startsWith(".") && /\.[mc]?js$/.test(it) && fs.existsSync(it));
    return found ? load(found) : theirs(wanted);
  };
  Object.assign(ours, theirs, { main: main ? undefined : modules[file] });
  compiled(name)(ours, own, own.exports, name, path.dirname(name), expose);
  return own.exports;
}

function valueOf(words) {
  const word = words.shift();
  if (word !== "L" && word !== "S") return word === "N" ? null : Number(word);
  const items = Array.from({ length: Number(words.shift()) }, () => valueOf(words));
  return word === "L" ? items : items.map((it) => String.fromCodePoint(it)).join("");
}

// The last node of a search stands for all the nodes that lead to it.
function withAncestors(value) {
  if (!value || typeof value !== "object" || !("parent" in value)) return value;
  const nodes = [];
  for (; value && nodes.length < MOST_LINKS; value = value.parent) nodes.push(value);
  return nodes.reverse();
}

function plain(key, value) {
  if (key === "parent") return undefined;
  if (typeof value === "bigint") return Number(value);
  if (value instanceof Map) return Object.fromEntries(value);
  const isIterable = value && typeof value === "object" && Symbol.iterator in value;
  return isIterable ? Array.from(value) : value;
}

function give(key, value) {
  let text = "{}"; // if it refers to itself
  try {
    text = JSON.stringify(withAncestors(value), plain) ?? "null";
  } catch {}
  fs.appendFileSync(process.env.CROSSCHECK_BACK, `${key} ${text}\n`);
}

async function call() {
  let inScope;
  const write = process.stdout.write;
  process.stdout.write = () => true;
  try {
    load(file, (it) => (inScope = it));
  } catch (error) {
    // A page's script stops at its first use of the page, and its functions are there by then.
    if (!/\b(document|window|prompt|alert|\$) is not defined/.test(error.message)) throw error;
  }
  process.stdout.write = write;
  const exported = modules[file].exports;
  const named = { exported: exported.default ?? exported, ...exported.default, ...exported };
  Object.assign(globalThis, named, { [named.exported.name || "exported"]: named.exported });
  const words = fs.readFileSync(process.env.CROSSCHECK_TOKENS, "utf8").split(" ");
  const began = process.hrtime.bigint();
  try {
    await inScope(`async (take, give) => { ${main} }`)((peek) => valueOf(peek ? [...words] : words), give);
    give("end", null);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
    // The engine throws only its own kinds of error.
    const isEngines = [TypeError, RangeError, ReferenceError].some((it) => error instanceof it);
    if (!isEngines) give("raised", error?.name ?? "an error");
  }
  give("seconds", Number(process.hrtime.bigint() - began) / 1e9);
  process.stdout.write("", () => process.exit());
}

process.argv[1] = file;
if (process.argv[2] === "--only-check") compiled(file);
else if (main) call();
else load(file);
