const ask = require("a-package-that-is-not-here");
console.log(ask(process.stdin));
