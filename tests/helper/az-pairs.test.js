'use strict';
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { Step } = require('./step');

test('settings become arguments of az', (t) => {
  const step = new Step(t);
  const cases = [
    [['-a 1 \t-b "two -words"\r\n-empty -n -1.5 -last'], ['a=1', 'b=two -words', 'empty=', 'n=-1.5', 'last=']],
    [['-tags {"a": ["x ]", 2]} -vault @Vault(Name=a; Secret=b)'], ['tags={"a": ["x ]", 2]}', 'vault=@Vault(Name=a; Secret=b)']],
    [["-single 'a b' -folder C:\\a\\ -b 2"], ["single='a b'", 'folder=C:\\a\\', 'b=2']],
    [['--json-escapes', '-say "a \\"b\\" c\\\\d" -list ["a"]'], ['say=a "b" c\\d', 'list=["a"]']],
    [[' '], ['{}']],
  ];
  for (const [args, expected] of cases) {
    const { status, stdout } = step.tool('az-pairs', ...args);
    assert.deepEqual([status, stdout.split('\0')], [0, [...expected, '']], args.join(' '));
  }
});

test('a value with no name fails, and is not shown', (t) => {
  const { status, stdout, stderr } = new Step(t).tool('az-pairs', '-password open sesame');
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /setting 2 has no -name/);
  assert.doesNotMatch(stderr, /sesame/);
});
