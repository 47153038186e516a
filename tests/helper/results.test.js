'use strict';
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { deflateSync } = require('node:zlib');
const { Step } = require('./step');

/** Each has one test that passed, one that was skipped, and `bad`, which failed with "why". */
const RESULTS = {
  junit: '<testsuites><testsuite><testcase name="a"/><testcase name="bad"><error message="why"/></testcase><testcase name="c"><skipped/></testcase></testsuite></testsuites>',
  nunit2: '<test-results><test-case name="a" result="Success"/><test-case name="bad" result="Failure"><failure><message><![CDATA[why]]></message></failure></test-case><test-case name="c" result="Ignored"/></test-results>',
  nunit3: '<test-run><test-suite><test-case result="Passed"/><test-case name="b" fullname="bad" result="Failed"><failure><message>why</message></failure></test-case><test-case result="Skipped"/></test-suite></test-run>',
  xunit: '<assemblies><assembly><collection><test result="Pass"/><test name="bad" result="Fail"><failure><message>wh&#x79;</message></failure></test><test result="Skip"/></collection></assembly></assemblies>',
  trx: `\uFEFF<TestRun><Results><UnitTestResult outcome="Failed"><InnerResults><UnitTestResult outcome="Passed"/>
    <UnitTestResult testName="bad" outcome="Failed"><Output><ErrorInfo><Message>why</Message></ErrorInfo></Output></UnitTestResult>
    </InnerResults></UnitTestResult><UnitTestResult outcome="NotExecuted"/></Results></TestRun>`,
  ctest: `<Site><Testing><TestList><Test>bad</Test></TestList><Test Status="passed"/><Test Status="notrun"/><Test Status="failed"><Name>bad</Name>
    <Results><Measurement><Value encoding="base64" compression="gzip">${deflateSync('why').toString('base64')}</Value></Measurement></Results></Test></Testing></Site>`,
};

for (const [format, text] of Object.entries(RESULTS)) {
  test(`${format} results reach the summary`, (t) => {
    const step = new Step(t, { 'r.xml': text });
    const { status, stdout } = step.tool('test-results', '*.xml');
    assert.deepEqual([status, stdout], [0, 'Failed: bad\n1 passed, 1 failed, 1 skipped\n']);
    assert.match(step.file('GITHUB_STEP_SUMMARY'), /bad<\/summary><pre>why<\/pre>/);
    assert.equal(step.tool('test-results', '--fail-on-failed-tests', '*.xml').status, 1);
  });
}

test('markup in a test stays text, and the summary stays within its limit', (t) => {
  const failure = `<testcase name="&lt;img src=x&gt;"><failure><![CDATA[</pre>\n\n# big${'x'.repeat(5000)}]]></failure></testcase>`;
  const step = new Step(t, { 'r.xml': `<testsuite>${failure.repeat(300)}</testsuite>` });
  step.tool('test-results', '--title', '<b>', 'r.xml');
  const summary = step.file('GITHUB_STEP_SUMMARY');
  assert.match(summary, /^<h3>&lt;b&gt;<\/h3>[^]*&lt;img src=x&gt;<\/summary><pre>&lt;\/pre&gt;&#10;&#10;# big[^]*The log names \d+ more/);
  assert.ok(Buffer.byteLength(summary) < 2 ** 20);
});

test('missing and unreadable results warn, or fail on request', (t) => {
  const step = new Step(t, { 'cut.xml': '<testsuite>\n<testcase>' });
  assert.match(step.tool('test-results', '*.trx').stdout, /^::warning::No test results match \*\.trx/);
  assert.match(step.tool('test-results', '*.xml').stdout, /^::warning::cut\.xml:2: /);
  assert.equal(step.tool('test-results', '--fail-on-no-files', '*.trx').status, 1);
  assert.equal(step.tool('test-results', '--fail-on-bad-file', '*.xml').status, 1);
});

/** Each covers one of two lines, and one of two branches. */
const COVERAGE = {
  cobertura: `<!DOCTYPE coverage SYSTEM "c.dtd"><coverage><class filename="a"><methods><method><lines><line number="1" hits="1"/></lines></method></methods>
    <lines><line number="1" hits="1" condition-coverage="50% (1/2)"/><line number="2" hits="0"/></lines></class></coverage>`,
  jacoco: '<report><package name="p"><sourcefile name="a"><line nr="1" ci="3" cb="1" mb="1"/><line nr="2" ci="0" cb="0" mb="0"/></sourcefile></package></report>',
  clover: '<coverage><project><file name="a"><line num="1" type="cond" truecount="1" falsecount="0"/><line num="2" type="stmt" count="0"/></file></project></coverage>',
  opencover: `<CoverageSession><Module><File uid="1" fullPath="a"/><SequencePoint fileid="1" sl="1" vc="2"/><SequencePoint fileid="1" sl="2" vc="0"/>
    <BranchPoint fileid="1" sl="1" path="0" vc="1"/><BranchPoint fileid="1" sl="1" path="1" vc="0"/></Module></CoverageSession>`,
  lcov: 'TN:\r\nSF:a\r\nDA:1,1\r\nDA:2,0\r\nBRDA:1,0,0,1\r\nBRDA:1,0,1,-\r\nend_of_record\r\n',
};

for (const [format, text] of Object.entries(COVERAGE)) {
  test(`${format} coverage is totalled`, (t) => {
    assert.equal(new Step(t, { report: text }).tool('coverage', 'report').stdout, '1 of 2 lines covered (50.0%)\n1 of 2 branches covered (50.0%)\n');
  });
}

test('a threshold is held against all that the job has published', (t) => {
  const step = new Step(t, { one: 'SF:a\nDA:1,1\nDA:2,0\nDA:3,0\nDA:4,0', two: 'SF:a\nDA:1,0\nDA:2,1' });
  assert.match(step.tool('check-coverage', 'lines', '0').stderr, /no earlier step/);
  assert.equal(step.tool('coverage', '--fail-if-empty', 'none').status, 1);
  step.tool('coverage', 'one');
  step.tool('coverage', 'two');
  const statuses = [['lines', '50'], ['lines', '50.1'], ['branches', '1'], ['--allow-none', 'branches', '1']].map((args) => step.tool('check-coverage', ...args).status);
  assert.deepEqual(statuses, [0, 1, 1, 0]);
});
