// The first view: how far the migration is, and what blocks it.

/** @typedef {(label: string, keeps: (pipeline: Pipeline) => boolean) => void} Narrow Filters the table of pipelines. */

/** @type {() => HTMLElement} */
function overviewView() {
  const { element, narrow } = pipelineTable();
  const place = report.repositories.length > 1 ? ` in ${report.repositories.length} repositories` : '';
  return h(
    'div',
    { class: 'page' },
    h('h1', { tabindex: -1 }, counted(ranked.length, 'pipeline'), place),
    statusTiles(narrow),
    h('div', { class: 'columns' }, element, h('div', {}, unknownTaskTable(narrow), codeTable(narrow), passedOverList())),
  );
}

/** @type {(narrow: Narrow) => Child} */
function statusTiles(narrow) {
  const states = Object.entries(STATUS_WORDS).reverse().map(([status, words]) => {
    const keeps = (pipeline) => pipeline.status === status;
    return { status, words, keeps, count: ranked.filter(keeps).length };
  });
  const tile = ({ status, words, keeps, count }) =>
    h('button', { class: `tile ${status}`, disabled: !count, onclick: () => narrow(words, keeps) }, h('b', {}, count), words);
  const share = ({ status, count }) => count > 0 && h('span', { class: status, style: `flex: ${count}` });
  return [h('div', { class: 'bar' }, states.map(share)), h('div', { class: 'tiles' }, states.map(tile))];
}

/** @type {() => {element: HTMLElement, narrow: Narrow}} */
function pipelineTable() {
  const filter = { text: '', keeps: () => true };
  const body = h('tbody');
  const footer = h('div');
  const chip = h('button', { class: 'chip', hidden: true, onclick: () => narrow('', () => true) });
  const search = searchBox('Filter pipelines', (text) => draw(Object.assign(filter, { text })));
  const pathCell = (title, folder, name) =>
    h('td', { class: 'path' }, pipelineLink(title, name), folder && h('div', { class: 'quiet folder' }, folder));
  const row = (pipeline) =>
    h(
      'tr',
      {},
      pathCell(pipeline.title, ...splitPath(pipeline.title)),
      h('td', {}, badge(pipeline.status, STATUS_WORDS[pipeline.status])),
      numberCell(pipeline.counts.error + pipeline.counts.todo, 'todo'),
      numberCell(pipeline.counts.setup),
      numberCell(pipeline.counts.differs),
    );
  const draw = ({ text, keeps }) => {
    const kept = ranked.filter((pipeline) => keeps(pipeline) && pipeline.title.toLowerCase().includes(text));
    setChildren(footer, paged(body, kept, 100, row), !kept.length && h('p', { class: 'empty' }, 'No pipeline matches.'));
  };
  /** @type {Narrow} */
  const narrow = (label, keeps) => {
    Object.assign(chip, { hidden: !label, textContent: `${label} ×`, ariaLabel: `Remove the filter ${label}` });
    draw(Object.assign(filter, { keeps }));
    (label ? chip : search).focus();
  };
  draw(filter);
  const head = h('header', {}, h('h2', {}, 'Pipelines, by work left'), chip, search);
  const headings = ['Pipeline', 'State', 'Edits', 'Setup', 'Differences'];
  return { narrow, element: h('section', { class: 'card', id: 'pipelines' }, head, table(headings, 2, body), footer) };
}

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const filterCell = (label, onclick) =>
  h('td', { class: 'path' }, h('button', { class: 'link', title: 'Show its pipelines', onclick }, label));

/** @type {(narrow: Narrow) => Child} */
function unknownTaskTable(narrow) {
  const row = ({ task, pipelines, onlyBlockerOf, places }) => {
    const titles = new Set(pipelines.map(({ repository, source }) => qualify(repository, source)));
    const name = filterCell(task, () => narrow(task, (pipeline) => titles.has(pipeline.title)));
    return h('tr', {}, name, numberCell(titles.size, 'todo'), numberCell(onlyBlockerOf), numberCell(places));
  };
  const body = h('tbody');
  const more = paged(body, report.unknownTasks, 12, row);
  const content = [table(['Task', 'Blocks', 'Alone', 'Places'], 1, body), more];
  const hint = h('span', { class: 'quiet' }, 'Pipelines that each blocks, and blocks alone');
  const head = h('header', {}, h('h2', {}, 'Unknown tasks'), hint);
  return report.unknownTasks.length > 0 && h('section', { class: 'card', id: 'tasks' }, head, content);
}

/** @type {(narrow: Narrow) => Child} */
function codeTable(narrow) {
  const codes = new Map();
  for (const [code, level] of ranked.flatMap((pipeline) => Object.entries(pipeline.codes))) {
    codes.set(code, { code, level, count: (codes.get(code)?.count ?? 0) + 1 });
  }
  const row = ({ code, level, count }) => {
    const name = filterCell(code, () => narrow(code, (pipeline) => code in pipeline.codes));
    return h('tr', {}, name, h('td', {}, badge(level)), numberCell(count));
  };
  const sorted = [...codes.values()].sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) || b.count - a.count);
  const content = table(['Finding', 'Level', 'Pipelines'], 2, h('tbody', {}, sorted.map(row)));
  return codes.size > 0 && h('section', { class: 'card' }, h('header', {}, h('h2', {}, 'Findings, by kind')), content);
}

/** @type {() => Child} */
function passedOverList() {
  const reasons = { template: 'a template', 'not-a-pipeline': 'not a pipeline', 'not-listed': 'not in the config' };
  const files = report.repositories.flatMap(({ name, passedOver }) =>
    passedOver.map(({ path, reason }) => ({ path: qualify(name, path), reason })),
  );
  const body = h('tbody');
  const row = ({ path, reason }) => h('tr', {}, h('td', { class: 'path' }, path), h('td', { class: 'quiet' }, reasons[reason]));
  const more = paged(body, files, 50, row);
  const summary = h('summary', {}, `${counted(files.length, 'file')} passed over`);
  return files.length > 0 && h('details', { class: 'card' }, summary, table(['File', 'Why'], 2, body), more);
}
