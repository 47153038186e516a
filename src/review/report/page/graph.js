// The job graph: a column for each depth of `needs`.

/** @typedef {{job: ?Job, column: number, from: Slot[], y: number}} Slot A job, or a lane that takes an edge past a column. */

const NODE = { height: 44, lane: 6, gapX: 40, gapY: 10, padding: 36, letter: 7.4, letters: 42 };

/** @type {(jobs: Job[]) => Slot[][]} */
function graphColumns(jobs) {
  const byId = new Map(jobs.map((job) => [job.id, job]));
  const columns = [];
  const placed = new Map();
  const addSlot = (job, column, from) => {
    const slot = { job, column, from, y: 0 };
    (columns[column] ??= []).push(slot);
    return slot;
  };
  const place = (job) => {
    if (placed.has(job)) return placed.get(job);
    // Marked before its needs are followed, so that a circle ends here.
    placed.set(job, null);
    const needs = job.needs.filter((id) => byId.has(id)).map((id) => place(byId.get(id))).filter(Boolean);
    const implied = new Set(needs.flatMap((need) => [...need.ancestors]));
    const column = needs.reduce((most, need) => Math.max(most, need.lanes[0].column + 1), 0);
    const from = needs.filter((need) => !implied.has(need)).map(({ lanes }) => {
      while (lanes.at(-1).column < column - 1) lanes.push(addSlot(null, lanes.at(-1).column + 1, [lanes.at(-1)]));
      return lanes[column - 1 - lanes[0].column];
    });
    placed.set(job, { lanes: [addSlot(job, column, from)], ancestors: new Set([...implied, ...needs]) });
    return placed.get(job);
  };
  jobs.forEach(place);
  return columns;
}

/** @type {(columns: Slot[][]) => number} Sets each slot's middle, near what it comes from, and gives the height. */
function stackColumns(columns) {
  const size = (slot) => (slot.job ? NODE.height : NODE.lane) + NODE.gapY;
  const heightOf = (column) => column.reduce((sum, slot) => sum + size(slot), 0);
  const pull = (slot) => slot.from.reduce((sum, from) => sum + from.y, 0) / (slot.from.length || 1);
  for (const column of columns) {
    let top = 0;
    for (const slot of column.sort((a, b) => pull(a) - pull(b))) {
      slot.y = top + size(slot) / 2;
      top += size(slot);
    }
  }
  return Math.max(...columns.map(heightOf));
}

/** @type {(text: string) => string} Keeps the end too, where similar names differ. */
function clipped(text) {
  const most = NODE.letters;
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 9).join('')}…${letters.slice(-8).join('')}` : text;
}

/** @type {(job: Job) => string} Without the stage that starts it, which has its own line. */
const ownName = (job) => (job.stage ? job.name.replace(/^.*? \/ /, '') : job.name);

/** @type {(jobs: Job[], worstLevel: (job: Job) => ?Level, onPick: (job: Job) => void) => SVGElement} */
function jobGraph(jobs, worstLevel, onPick) {
  const columns = graphColumns(jobs);
  const height = stackColumns(columns);
  const longest = Math.max(...jobs.flatMap((job) => [ownName(job), job.stage ?? job.id]).map((text) => clipped(text).length));
  const boxWidth = Math.round(NODE.padding + longest * NODE.letter);
  const left = (slot) => 2 + slot.column * (boxWidth + NODE.gapX);
  const edges = (slot) =>
    slot.from.map((from) => {
      const [start, end] = [left(from) + boxWidth, left(slot)];
      const middle = (start + end) / 2;
      const onward = slot.job ? 'm-5-4l5 4l-5 4' : `h${boxWidth}`;
      return svg('path', { class: 'edge', d: `M${start} ${from.y}C${middle} ${from.y} ${middle} ${slot.y} ${end} ${slot.y}${onward}` });
    });
  const node = (slot) => {
    const { job } = slot;
    const level = worstLevel(job);
    const about = [job.name, job.stage && `stage ${job.stage}`, job.needs.length && `needs ${job.needs.join(', ')}`, level];
    const onkeydown = (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      onPick(job);
    };
    const transform = `translate(${left(slot)} ${slot.y - NODE.height / 2})`;
    return svg(
      'g',
      { class: `job ${level ?? 'ready'}`, transform, role: 'button', tabindex: 0, onclick: () => onPick(job), onkeydown },
      svg('title', {}, about.filter(Boolean).join('; ')),
      svg('rect', { width: boxWidth, height: NODE.height, rx: 7 }),
      svg('circle', { cx: 14, cy: NODE.height / 2, r: 4 }),
      // An inner picture cuts off wide letters at the box's edge.
      svg(
        'svg',
        { x: 26, width: boxWidth - 30 },
        svg('text', { y: 19 }, clipped(ownName(job))),
        svg('text', { y: 34, class: 'detail' }, clipped(job.stage ?? job.id)),
      ),
    );
  };
  const slots = columns.flat();
  const width = columns.length * (boxWidth + NODE.gapX) - NODE.gapX + 4;
  const picture = [slots.map(edges), slots.filter((slot) => slot.job).map(node)];
  return svg('svg', { width, height, role: 'group', 'aria-label': 'Jobs, and what each waits for' }, picture);
}
