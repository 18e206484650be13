// Chains of tasks against their ideal schedule: node bench/run.mjs schedule [CHAINS] [SECONDS PER REPLY]
import { createFile, fileTask } from './support/file-tasks';
import { timed } from './support/measure';
import { requireDone, withProject } from './support/project';

const [CHAINS = 40, SECONDS = 10] = process.argv.slice(2).map(Number);
const [LENGTH, PARALLEL] = [5, 32];

const tasks = {};
for (let chain = 0; chain < CHAINS; chain++) {
  for (let link = 0; link < LENGTH; link++) {
    const id = `c${chain}-${link}`;
    tasks[id] = fileTask(id, { depends_on: link ? [`c${chain}-${link - 1}`] : [] });
  }
}
const script = (request) => ({ ...createFile(request), delayMs: SECONDS * 1000 });

for (const merge of ['review', 'auto']) {
  await withProject(
    { files: { 'README.md': 'Hello\n' }, settings: { parallel: PARALLEL, merge }, tasks, script },
    async ({ engine, server }) => {
      const ms = await timed(async () => engine.settled(await engine.run('all')));
      if (merge === 'auto') await requireDone(engine, CHAINS * LENGTH);
      const verified = (await engine.runs()).filter(({ proof }) => proof).length;
      // Every reply takes as long, so the best schedule has a whole number of waves.
      const ideal = Math.max(LENGTH, Math.ceil((CHAINS * LENGTH) / PARALLEL)) * SECONDS * 1000;
      console.log(
        `merge: ${merge}. ${verified} verified with ${server.requests.length} requests in ${ms} ms; ideal ${ideal} ms; ratio ${(ms / ideal).toFixed(3)}`,
      );
    },
  );
}
