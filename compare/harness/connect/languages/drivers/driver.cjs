// Makes one call into a JavaScript file: node driver.cjs FILE ORDER VALUES.
// ORDER holds the steps and the parts of the instance. What came of them goes to VALUES, as JSON.
const fs = require("fs");
const path = require("path");
const { createRequire } = require("module");
const vm = require("vm");

const [file, orderFile, valuesFile] = process.argv.slice(2);
const { steps, parts, main: mainPart } = JSON.parse(fs.readFileSync(orderFile, "utf8"));
const MOST_LINKS = 100000;

// The file without what makes it a module, and without top-level lines that try the solver out.
function definitions() {
  const called = steps.map((step) => step[1].split(".").pop()).filter(Boolean);
  const names = ["console\\.\\w+", ...called.map((name) => name.replaceAll("$", "\\$"))];
  return fs
    .readFileSync(file, "utf8")
    .replace(/^\uFEFF?#!.*/, "")
    .replace(/^export\s*(default\s+[\w$]+;?[ \t]*$|\{[^}]*\};?|default\s|(?=\w))/gm, "")
    .replace(/^import\s+(?:\*\s+as\s+)?(.+?)\s+from\s+(["'].+["'])/gm, "const $1 = require($2)")
    .replace(new RegExp(`^(${names.join("|")})\\([^\`\\n]*\\);?[ \\t]*(//.*)?$`, "gm"), "");
}

// Gives a function that evaluates code in the file's own scope.
function load() {
  let inScope;
  const names = ["require", "module", "exports", "__filename", "__dirname", "__expose"];
  const code = `{ __expose((__code, __value) => eval(__code)); ${definitions()}\n}`;
  const run = vm.compileFunction(code, names, { filename: file });
  const own = { exports: {} };
  const write = process.stdout.write;
  process.stdout.write = () => true;
  try {
    run(createRequire(file), own, own.exports, file, path.dirname(file), (it) => (inScope = it));
  } catch (error) {
    // A page's script stops at its first use of the page, and its functions are there by then.
    if (!/\b(document|window|prompt|alert|\$) is not defined/.test(error.message)) throw error;
  }
  process.stdout.write = write;
  return (name, value) => {
    if (typeof own.exports === "function" && [own.exports.name, "exports"].includes(name)) return own.exports;
    return Object.hasOwn(own.exports, name) ? own.exports[name] : inScope(name, value);
  };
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

async function perform(scope, values) {
  for (const [target, name, words] of steps) {
    const given = words.map((word) => {
      if (!word.endsWith("}")) return word === "it" ? values.object : scope(word);
      const part = parts[word.replace(/[*{}]/g, "")];
      if (word === mainPart && name) values.argument ??= part;
      return part;
    });
    const [root, member] = name.split(".");
    const owner = root === "it" ? values.object : root && scope(root);
    let result = given[0];
    if (member) result = await owner[member](...given);
    else if (name) result = /^class\b/.test(owner) ? new owner(...given) : await owner(...given);

    if (target === "it") values.object = result;
    else if (target.startsWith("it.")) values.object[target.slice(3)] = result;
    else if (target) scope(`${target}.splice(0, Infinity, ...__value)`, result);
    else values.returned = withAncestors(result) ?? null;
  }
}

async function main() {
  const scope = load();
  const values = {};
  const began = process.hrtime.bigint();
  try {
    await perform(scope, values);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
    // The engine throws only its own kinds of error.
    const isEngines = [TypeError, RangeError, ReferenceError].some((it) => error instanceof it);
    if (!isEngines) values.raised = error?.name ?? "an error";
  }
  values.seconds = Number(process.hrtime.bigint() - began) / 1e9;
  const globals = steps.map((step) => step[0]).filter((name) => name && !/^it\b/.test(name));
  values.global = Object.fromEntries(globals.map((name) => [name, scope(name)]));
  const fields = Object.entries(values).map(([key, value]) => {
    try {
      return `"${key}":${JSON.stringify(value, plain) ?? "null"}`;
    } catch {
      return `"${key}":{}`; // it refers to itself
    }
  });
  fs.writeFileSync(valuesFile, `{${fields}}`);
  process.stdout.write("", () => process.exit());
}

main();
