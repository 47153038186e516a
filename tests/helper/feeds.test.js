'use strict';
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { Step } = require('./step');

const OWN = 'https://pkgs.dev.azure.com/acme';

/** @type {(t: import('node:test').TestContext, files?: Record<string, string>, env?: Record<string, string>) => Step} */
function signedIn(t, files = {}, env = {}) {
  const step = new Step(t, files);
  Object.assign(step.env, { SYSTEM_COLLECTIONURI: 'https://dev.azure.com/acme/', SYSTEM_ACCESSTOKEN: 'p&t' }, env);
  return step;
}

test('a NuGet config gets credentials for its own feeds and connections, and for no others', (t) => {
  const sources = { 'Our feed': `${OWN}/_packaging/a/nuget/v3/index.json`, other: `${OWN}-not/_packaging/a/index.json`, partner: 'https://partner.test/v3' };
  const added = Object.entries(sources).map(([key, url]) => `<add key="${key}" value="${url}" />`);
  const config = `\ufeff<configuration>\r\n<packageSources>${added.join('\r\n')}</packageSources>\r\n</configuration>`;
  const step = signedIn(t, { 'NuGet.config': config }, { FEED_URL: 'https://partner.test/v3/', FEED_USERNAME: 'me', FEED_PASSWORD: 'pw' });
  const written = step.read(step.tool('feeds', 'nuget', '--from', 'NuGet.config').stdout.trim());
  const credentials = [...written.matchAll(/<(\w+)><add key="Username" value="(.*?)" \/><add key="ClearTextPassword" value="(.*?)"/g)];
  assert.deepEqual(credentials.map((match) => match.slice(1)), [['Our_x0020_feed', 'AzureDevOps', 'p&#38;t'], ['partner', 'me', 'pw']]);
  assert.equal(step.read('NuGet.config'), config);
});

test("a feed's address follows from each form of the organization's", (t) => {
  const roots = { 'https://dev.azure.com/acme': OWN, 'https://acme.visualstudio.com/': OWN, 'https://tfs.test/Main': 'https://tfs.test/Main' };
  for (const [collection, root] of Object.entries(roots)) {
    const step = signedIn(t, {}, { SYSTEM_COLLECTIONURI: collection });
    const login = root.replace('//', '//AzureDevOps:p%26t@');
    assert.equal(step.tool('feeds', 'pip', '--feed', 'My Project/a, b').stdout, `${login}/My%20Project/_packaging/a/pypi/simple/ ${login}/_packaging/b/pypi/simple/\n`);
  }
});

test('a missing token or address is named', (t) => {
  assert.match(signedIn(t, {}, { SYSTEM_ACCESSTOKEN: '' }).tool('feeds', 'nuget', '--feed', 'a').stderr, /System\.AccessToken is not set/);
  assert.match(signedIn(t, {}, { SYSTEM_COLLECTIONURI: '' }).tool('feeds', 'twine', '--feed', 'a').stderr, /System\.CollectionUri is not set/);
  assert.match(signedIn(t, {}, { FEED_URL: '' }).tool('feeds', 'pip').stderr, /connection's URL/);
});

test('the credential provider gets the prefixes and each connection', (t) => {
  const step = signedIn(t, {}, { FEED_URL: 'https://a.test\nhttps://b.test', FEED_USERNAME: '\nme', FEED_PASSWORD: 'one\ntwo' });
  step.tool('feeds', 'nuget-provider');
  const env = step.assigned('GITHUB_ENV');
  assert.equal(env.VSS_NUGET_URI_PREFIXES, `${OWN}/;https://acme.pkgs.visualstudio.com/`);
  assert.deepEqual(JSON.parse(env.VSS_NUGET_EXTERNAL_FEED_ENDPOINTS).endpointCredentials, [
    { endpoint: 'https://a.test', username: 'token', password: 'one' },
    { endpoint: 'https://b.test', username: 'me', password: 'two' },
  ]);
});

test('an .npmrc is signed in with a masked password, and comes back as it was', (t) => {
  const npmrc = `registry=https://registry.npmjs.org/\r\n@acme:registry = ${OWN}/_packaging/a/npm/registry`;
  const step = signedIn(t, { '.npmrc': npmrc });
  assert.match(step.tool('feeds', 'npmrc', '--from', '.npmrc').stdout, /::add-mask::cCZ0/);
  assert.deepEqual(step.read('.npmrc').match(/^.*_password.*$/gm), ['//pkgs.dev.azure.com/acme/_packaging/a/npm/registry/:_password=cCZ0']);
  step.tool('feeds', 'npmrc', '--remove', '--from', '.npmrc');
  assert.equal(step.read('.npmrc'), npmrc);
});

test("Maven's settings keep their own servers, and lose ours at the end", (t) => {
  const settings = '<settings><servers><server><id>kept</id></server></servers></settings>';
  const pom = `<project><repository><id>ours</id><url>${OWN}/_packaging/a/maven/v1</url></repository><repository><id>x</id><url>https://x.test</url></repository></project>`;
  const step = signedIn(t, { '../.m2/settings.xml': settings, 'pom.xml': pom });
  step.tool('feeds', 'maven', '--feed', 'kept,new', '--from', 'pom.xml');
  assert.deepEqual(step.read('../.m2/settings.xml').match(/(?<=<id>)\w+/g), ['kept', 'new', 'ours']);
  step.tool('feeds', 'maven', '--remove');
  assert.equal(step.read('../.m2/settings.xml'), settings);
});

test("Cargo's registries are found in each way of writing them", (t) => {
  const index = `index = "sparse+${OWN}/_packaging/a/Cargo/index/"`;
  const step = signedIn(t, { 'config.toml': `[registries]\nin-line = { ${index} }\ndotted.${index}\n# off = { ${index} }\nother = { index = "https://x.test" }\n[registries.table]\n${index}\n` });
  step.tool('feeds', 'cargo', '--from', 'config.toml');
  const tokens = Object.keys(step.assigned('GITHUB_ENV')).filter((name) => name.endsWith('_TOKEN'));
  assert.deepEqual(tokens, ['IN_LINE', 'DOTTED', 'TABLE'].map((name) => `CARGO_REGISTRIES_${name}_TOKEN`));
});
