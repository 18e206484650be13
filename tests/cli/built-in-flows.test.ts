import { expect, it } from 'vitest';
import { expectLanded, JOURNEYS, optionsFor, untilItHangs } from '../flows/built-in';
import { reins, startReins, trustedProject } from '../support/cli';

it.each(JOURNEYS)('$flow is killed in mid-step, resumes, and $shows', async (journey) => {
  const project = await trustedProject(optionsFor(journey));
  const killed = startReins(project, 'run', 't');
  expect(await Promise.race([untilItHangs(journey, project), killed.ended])).toBe(true);
  killed.child.kill('SIGKILL');
  await killed.ended;

  let last = await reins(project, 'run', 't');
  for (const { reads, message } of journey.stops ?? []) {
    expect(last).toMatchObject({ code: 1, stdout: expect.stringContaining(reads) });
    last = await reins(project, 'retry', 't', ...(message ? ['-m', message] : []));
  }
  if (journey.hold) {
    expect(last.code).toBe(0);
    expect(last.stdout.match(/Held for review: .*/g)).toEqual([expect.stringContaining(journey.hold)]);
    last = await reins(project, 'approve', 't');
  }
  expect(last).toMatchObject({ code: 0, stdout: expect.stringContaining('t: done. Landed') });
  await expectLanded(journey, project);
});
