#!/usr/bin/env node
// Runs the command line's bundle from the bytecode that the build saved, which spares V8 the parsing.
// With bytecode from another version of Node, V8 reads the source as usual.
const { existsSync, readFileSync } = require("node:fs");
const { Script } = require("node:vm");

const filename = `${__dirname}/nextuse.bundle.js`;
const bytecode = `${__dirname}/nextuse.bytecode`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(require, __filename);
