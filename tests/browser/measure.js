// Times the page on 500 generated pipelines of 20 jobs: node tests/browser/measure.js

import { statSync } from 'node:fs';
import { launch, repository, writeReport } from './browser.js';

const times = (count, text) => Array.from({ length: count }, (_, at) => text(at)).join('');
const files = {
  'templates/steps.yml': `parameters:\n- name: part\nsteps:\n${times(10, (at) => `- script: make \${{ parameters.part }}-${at}\n`)}`,
};
for (let number = 0; number < 500; number++) {
  const job = (at) => `- job: job${at}
  dependsOn: [${at ? `job${(at - 1) >> 1}` : ''}]
  steps:
  - template: templates/steps.yml
    parameters: {part: part${number}-${at}}
  - ${at < number % 5 ? `task: Contoso${number % 40}@1` : `script: ./upload.sh $(token${number % 60})`}
`;
  files[`pipeline-${number}.yml`] = `trigger: [main]\npr: [main]\npool: {vmImage: ubuntu-latest}\njobs:\n${times(20, job)}`;
}

const report = writeReport(repository(files));
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
const painted = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** @type {(name: string, action: () => Promise<unknown>) => Promise<void>} */
async function time(name, action) {
  const start = performance.now();
  await action();
  await painted();
  console.log(`${name}: ${Math.round(performance.now() - start)} ms`);
}

const go = (hash) => page.evaluate((to) => new Promise((done) => {
  addEventListener('hashchange', () => done(), { once: true });
  location.hash = to;
}), hash);

console.log(`size: ${(statSync(report).size / 1e6).toFixed(1)} MB`);
await time('load the overview', () => page.goto(report.href));
await time('filter the pipelines', () => page.getByRole('searchbox').fill('-49'));
await time('open a pipeline', () => go('#pipeline/pipeline-499.yml'));
await time('select a step', () => page.locator('.code').last().press('ArrowDown'));
await time('open the checklist', () => go('#checklist'));
await browser.close();
