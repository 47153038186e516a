// ado2gha-tool each [--in DIR] [--folders] [--keep-going] [--allow-none] PATTERN... -- COMMAND ARG...
// Runs the command for each match, which replaces every {} in it.
'use strict';
const { parseArguments } = require('../lib/arguments');
const { describe, findMatches } = require('../lib/find');
const { runProgram } = require('../lib/programs');

/** @type {(args: string[]) => number} */
module.exports = (args) => {
  const { options, words, rest } = parseArguments(args, { in: '.', folders: false, 'keep-going': false, 'allow-none': false });
  if (rest.length === 0) throw new Error('no command follows --');
  const files = findMatches(options.in, words, options);
  if (files.length === 0 && !options['allow-none']) throw new Error(`nothing matches ${describe(options.in, words)}`);
  let firstFailure = 0;
  for (const file of files) {
    const [program, ...programArgs] = rest.map((word) => word.split('{}').join(file));
    const code = runProgram(program, programArgs);
    if (code === 0) continue;
    console.error(`${program} ended with exit code ${code} on ${file}`);
    firstFailure ||= code;
    if (!options['keep-going']) break;
  }
  return firstFailure;
};
