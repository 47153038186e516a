'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const { Step, isMissing } = require('./step');

/** @type {(t: import('node:test').TestContext, text: string, env: Record<string, string>, ...flags: string[]) => string} */
function replaced(t, text, env, ...flags) {
  const step = new Step(t, { file: text });
  Object.assign(step.env, env);
  const { status, stderr } = step.tool('replace-tokens', ...flags, 'file');
  return status === 0 ? step.read('file') : `failed: ${stderr}`;
}

test('tokens take values from the environment, in any style', (t) => {
  const env = { MY_NAME: 'a$&b', EMPTY: '', BLANK: '(empty)', LIST: 'x,y' };
  assert.equal(replaced(t, '#{ my.name }#|#{none}#|', env), 'a$&b||');
  assert.equal(replaced(t, '$(My.Name) $(none)', env, '--style', 'azpipelines', '--keep-missing'), 'a$&b $(none)');
  assert.equal(replaced(t, '<empty><blank><none>', env, '--prefix', '<', '--suffix', '>', '--empty-is', '(empty)', '--default', 'd'), 'dd');
  assert.equal(replaced(t, '["__list[]__"]', env, '--regex', '__(\\w+(?:\\[\\])?)__'), '["x","y"]');
  assert.match(replaced(t, '#{none}#', env, '--if-missing', 'fail'), /^failed/);
});

test('transforms, recursion and escaping', (t) => {
  const env = { A: '#{b}#', B: '"é"', LOOP: '#{loop}#' };
  assert.equal(replaced(t, '#{upper(a)}# #{raw(b)}#', env, '--transforms', '--recursive', '--escape', 'json'), '\\"É\\" "é"');
  assert.equal(replaced(t, '#{b}#', env, '--escape', 'custom', '--escape-with', '^', '--escape-characters', '"'), '^"é^"');
  assert.match(replaced(t, '#{loop}#', env, '--recursive'), /loop refers to itself/);
});

test('further variables come from simple YAML, and other YAML is refused', (t) => {
  const TOKEN_VARIABLES = "- db:\n    host: 'it''s' # where\n    port: 1\n- $MORE\n- url: http://a#b\n";
  assert.equal(replaced(t, '#{db.host}# #{DB.port}# #{x.0}# #{url}#', { TOKEN_VARIABLES, MORE: '{"x": [true]}', URL: 'no' }), "it's 1 true http://a#b");
  assert.match(replaced(t, '', { TOKEN_VARIABLES: 'a: 1\nb: |\n  text' }), /TOKEN_VARIABLES:2: only nested keys/);
});

test('a rule may name an output, and files keep their encoding', (t) => {
  const step = new Step(t, { 'Conf/a.tpl': '"#{v}#"', 'wide.txt': Buffer.from('\uFEFF#{v}#', 'utf16le'), 'ascii.txt': '#{v}#', 'vars.json': '{"v": "\\"é" /* c */}' });
  step.tool('replace-tokens', '--variable-files', 'vars.json', '--ignore-case', '--bom', 'add', 'conf/*.tpl => out/*.json\n*.txt');
  assert.deepEqual([step.read('Conf/a.tpl'), step.read('Conf/out/a.json'), step.read('ascii.txt')], ['"#{v}#"', '"\\"é"', '"é']);
  assert.equal(fs.readFileSync(step.path('wide.txt'), 'utf16le'), '\uFEFF"é');
  assert.equal(step.assigned('GITHUB_OUTPUT').files, '3');
});

test('JSON settings keep their types, and ignore what is not a variable of the pipeline', (t) => {
  const step = new Step(t, { 'a.json': '\uFEFF{ // c\n"Db": {"Port": 1, "On": false, "Url": "//x", "Hosts": ["a"]}, "List": [], "path": "p", "Build": {"Id": 1}}' });
  Object.assign(step.env, { DB_PORT: '2', DB_ON: 'true', DB_HOSTS_0: '3', LIST: '[4]', BUILD_ID: '5' });
  assert.equal(step.tool('transform', '--json', '*.json', '.').status, 0);
  assert.deepEqual(JSON.parse(step.read('a.json').slice(1)), { Db: { Port: 2, On: true, Url: '//x', Hosts: ['3'] }, List: [4], path: 'p', Build: { Id: 1 } });
  assert.match(step.tool('transform', '--json', 'b.json', '.').stderr, /no JSON file matches b\.json/);
});

test('XML settings change in place, also inside a zip', { skip: isMissing('zip') }, (t) => {
  const config = (mode, size, db) => `<?xml version="1.0"?>\r\n<configuration><!-- c -->
    <appSettings><add key="Mode" value=${mode} /></appSettings><other><add key="Mode" value="dev"/></other>
    <applicationSettings><App><setting name="Size"><value>${size}</value></setting></App></applicationSettings>
    <connectionStrings><add name="Main" connectionString="${db}"/></connectionStrings></configuration>`;
  const step = new Step(t, { 'site/web.config': config("'dev'", 1, 'local'), 'site/other.config': 'not XML' });
  Object.assign(step.env, { MODE: 'a&b', SIZE: '2', MAIN: 'remote', VALUE: 'unrelated' });
  step.tool('archive', '--contents', 'site', 'site.zip');
  assert.equal(step.tool('transform', '--xml', '**/*.config', '*.zip').status, 0);
  step.tool('extract', '--to', 'out', 'site.zip');
  assert.equal(step.read('out/web.config'), config('"a&amp;b"', 2, 'remote'));
});

test('an XML transform is applied to the file of the same name', (t) => {
  const transform = (body) => `<c xmlns:xdt="http://schemas.microsoft.com/XML-Document-Transform">${body}</c>`;
  const step = new Step(t, {
    'Web.config': '<c><s><add key="a" v="1"/><add key="b" v="1"/><add key="c"/></s><d debug="true" x="1"/><e old="1"/><f/></c>',
    'Web.Release.config': transform(`<s><add key="b" v="2" xdt:Transform="SetAttributes" xdt:Locator="Match(key)"/>
      <add key="c" xdt:Transform="Remove" xdt:Locator="Match(key)"/><add key="a" xdt:Transform="InsertIfMissing" xdt:Locator="Match(key)"/></s>
      <d xdt:Transform="RemoveAttributes(debug)"/><e xdt:Transform="Replace"><new/></e><f><g xdt:Transform="Insert"/></f>`),
  });
  const rule = '-transform **\\*.Release.config -xml **\\*.config';
  step.tool('transform', '--xdt', rule, '.');
  assert.equal(step.read('Web.config'), '<c><s><add key="a" v="1"/><add key="b" v="2"/></s><d x="1"/><e><new/></e><f><g/></f></c>');
  step.write('Web.Release.config', transform('<d xdt:Transform="Remove" xdt:Locator="Condition(@x=1)"/>'));
  assert.match(step.tool('transform', '--xdt', rule, '.').stderr, /the locator Condition on <d> is not supported/);
});
