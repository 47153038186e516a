'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { Step, isMissing } = require('./step');

/** @type {(step: Step, name: string, script: string) => string} */
function fake(step, name, script) {
  const file = step.write(`../bin/${name}`, `#!/bin/bash\n${script}\n`);
  fs.chmodSync(file, 0o755);
  step.env.PATH = path.dirname(file) + path.delimiter + step.env.PATH;
  return file;
}

const WEB_SDK = '<Project Sdk="Microsoft.NET.Sdk.Web" />';

test('web projects are known by their files, and failing that by their SDK', (t) => {
  const step = new Step(t, { 'Api/Api.csproj': WEB_SDK, 'Lib/Lib.csproj': '<Project Sdk="Microsoft.NET.Sdk" />' });
  fake(step, 'dotnet', 'echo "$2"');
  assert.equal(step.tool('dotnet-publish', '--web-projects').stdout, 'Api/Api.csproj\n');
  step.write('Lib/web.config', '');
  assert.equal(step.tool('dotnet-publish', '--web-projects').stdout, 'Lib/Lib.csproj\n');
  assert.match(step.tool('dotnet-publish', '--in', 'nowhere', '--web-projects').stderr, /no web project/);
});

test('the archive lies where the output was', { skip: isMissing('zip') }, (t) => {
  const cases = [
    [['--subfolders', '**/*.csproj', '--', '-o', 'out'], 'out/Api.zip'],
    [['**/*.csproj', '--', '--output', 'out/'], 'out/out.zip'],
    [['**/*.csproj'], 'Api/bin/publish.zip'],
  ];
  for (const [args, archive] of cases) {
    const step = new Step(t, { 'Api/Api.csproj': WEB_SDK });
    fake(step, 'dotnet', 'out=${4:-Api/bin/publish}; mkdir -p "$out"; touch "$out/Api.dll"');
    assert.equal(step.tool('dotnet-publish', '--zip', ...args).status, 0);
    assert.deepEqual(step.list(), ['Api/Api.csproj', archive]);
  }
});

test('vstest passes run parameters, and counts only the tests of this run', (t) => {
  const step = new Step(t, { 'a.tests.dll': '', 'results/old.trx': '<Counters executed="9" />' });
  const program = fake(step, 'vstest.console.exe', `printf '%s\\n' "$@"; echo '<Counters total="3" executed="2" />' > results/new.trx`);
  step.env.TEST_RUN_PARAMETERS = '-url https://x.test -user "A B"';
  const run = (/** @type {string[]} */ ...args) => step.tool('vstest', '--console', path.dirname(program), '--results', 'results', ...args);
  assert.deepEqual(run('--minimum', '2', '*.dll').stdout.trim().split('\n').slice(2), [
    '--',
    'TestRunParameters.Parameter(name="url", value="https://x.test")',
    'TestRunParameters.Parameter(name="user", value="A B")',
  ]);
  assert.match(run('--minimum', '3', '*.dll').stderr, /2 tests ran/);
  assert.deepEqual([run('*.exe').status, run('--minimum', '1', '*.exe').status], [0, 1]);
});

test('export options follow the provisioning profile', (t) => {
  const methods = {
    '<key>ProvisionsAllDevices</key><true/>': 'enterprise',
    '<key>ProvisionedDevices</key><key>get-task-allow</key>\n<true/>': 'development',
    '<key>ProvisionedDevices</key><key>get-task-allow</key><false/>': 'ad-hoc',
    '': 'app-store',
  };
  for (const [profile, method] of Object.entries(methods)) {
    const step = new Step(t, { 'A.xcarchive/A.app/embedded.mobileprovision': `<key>Name</key><string>Store</string>${profile}` });
    fake(step, 'security', 'cat "$4"');
    fake(step, 'plutil', 'echo test.acme.app');
    const { stdout } = step.tool('xcode-export-options', '--manual', 'A.xcarchive');
    assert.ok(stdout.includes(`<key>method</key><string>${method}</string>`), stdout);
    assert.ok(stdout.includes('<key>test.acme.app</key><string>Store</string>'), stdout);
  }
});
