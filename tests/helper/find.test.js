'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const { Step } = require('./step');

const TREE = ['.hidden.cs', 'a.cs', 'b.txt', 'src/a.Tests.cs', 'src/b.cs', 'src/obj/c.cs', '{x,y}.md'];

test('patterns select as in Azure', (t) => {
  const step = new Step(t, TREE);
  const cases = {
    '*.cs': '.hidden.cs a.cs',
    'src/**': 'src/a.Tests.cs src/b.cs src/obj/c.cs',
    './src/../?.*': 'a.cs b.txt',
    '# all\r\n src/**/*.cs \r\n!**/obj/**\n!**/*Tests*\n!!**/c.cs': 'src/b.cs src/obj/c.cs',
    '!a.cs\n[ab].*': 'a.cs b.txt',
    '[!a].*': 'b.txt',
    '**/b.@(cs|txt)': 'b.txt src/b.cs',
    'src/!(*.Tests).cs': 'src/b.cs',
    'src/a*(.Tests).+(c|s)': 'src/a.Tests.cs',
    '{x,y}.md': '{x,y}.md',
    '-:**/obj/**;+:src/**/?.cs;a.cs': 'a.cs src/b.cs',
    'A.cs\nsrc\nmissing/**\na.cs/b': '',
  };
  for (const [pattern, expected] of Object.entries(cases)) {
    const { status, stdout } = step.tool('find', pattern);
    assert.deepEqual([status, stdout.trim().replaceAll('\n', ' ')], [0, expected], pattern);
  }
});

test('results are absolute only if the pattern or the folder is', (t) => {
  const step = new Step(t, ['[v1]/a.cs', '-b']);
  assert.equal(step.tool('find', '--in', '[v1]', '*.cs').stdout, '[v1]/a.cs\n');
  assert.equal(step.tool('find', '--in', step.path('[v1]'), '*.cs').stdout, `${step.path('[v1]/a.cs')}\n`);
  assert.equal(step.tool('find', '--in', 'elsewhere', step.path('*/*.cs')).stdout, `${step.path('[v1]/a.cs')}\n`);
  assert.equal(step.tool('find', '--folders', '*').stdout, './-b\n[v1]\n');
});

test('links are followed, but not in a circle', (t) => {
  const step = new Step(t, ['real/a.cs']);
  fs.symlinkSync('real', step.path('link'));
  fs.symlinkSync('..', step.path('real/up'));
  assert.equal(step.tool('find', '**/*.cs').stdout, 'link/a.cs\nreal/a.cs\n');
});

test('one needs exactly one match', (t) => {
  const step = new Step(t, TREE);
  assert.equal(step.tool('one', '*.txt').stdout, 'b.txt\n');
  assert.match(step.tool('one', '*.cs').stderr, /more than one.*a\.cs/);
  const { status, stderr } = step.tool('one', '--in', 'src', '*.zip');
  assert.deepEqual([status, stderr], [1, '::error::ado2gha-tool one: nothing matches *.zip in src\n']);
});

test('each stops at a failure unless told to keep going', (t) => {
  const step = new Step(t, ['a $&.x', 'b.x']);
  const failing = ['*.x', '--', 'sh', '-c', 'echo "$0"; exit 5', '--file={}'];
  const summary = ({ status, stdout }) => [status, stdout];
  assert.deepEqual(summary(step.tool('each', ...failing)), [5, '--file=a $&.x\n']);
  assert.deepEqual(summary(step.tool('each', '--keep-going', ...failing)), [5, '--file=a $&.x\n--file=b.x\n']);
  assert.equal(step.tool('each', '*.y', '--', 'true').status, 1);
  assert.equal(step.tool('each', '--allow-none', '*.y', '--', 'false').status, 0);
});

test('each --together runs once, with all matches', (t) => {
  const step = new Step(t, ['.env', 'a', 'b']);
  assert.equal(step.tool('each', '--together', '--no-dot-files', '*', '--', 'echo', 'x', '-f={}', 'y').stdout, 'x -f=a -f=b y\n');
  assert.equal(step.tool('each', '--together', '--allow-none', 'c', '--', 'echo', '{}', 'y').stdout, 'y\n');
});

test('prune keeps what is selected, and what lies outside its folder', (t) => {
  const step = new Step(t, TREE);
  fs.symlinkSync('..', step.path('src/link'));
  assert.equal(step.tool('prune', '--in', 'src', '**/*.cs\n!obj/**').status, 0);
  assert.deepEqual(step.list(), TREE.filter((file) => file !== 'src/obj/c.cs'));
  assert.equal(fs.existsSync(step.path('src/obj')), false);
  assert.equal(step.tool('prune', '--in', '', '*.cs').status, 1);
});

test('an unknown tool or option is named', (t) => {
  const step = new Step(t);
  assert.match(step.tool('fnid').stderr, /fnid: there is no such tool/);
  assert.match(step.tool('find', '--on', 'x').stderr, /unknown option --on/);
});
