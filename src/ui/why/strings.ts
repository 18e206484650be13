import type { TaskBehind } from '../../jobs/memory/why';
import { translated } from '../language';

export const strings = translated(
  {
    command: 'Show what stands behind a file',
    choose: 'Choose a file of the repository',
    nothing: 'No task, decision or contract concerns this file.',
    tasks: 'Tasks',
    decisions: 'Decisions',
    contracts: 'Contracts',
    relation: { changed: 'Changed it', reverted: 'Rolled back', planned: 'Planned' } satisfies Record<
      TaskBehind['relation'],
      string
    >,
  },
  {
    command: '查看文件的来龙去脉',
    choose: '选择仓库中的文件',
    nothing: '没有与此文件相关的任务、决策或契约。',
    tasks: '任务',
    decisions: '决策',
    contracts: '契约',
    relation: { changed: '修改过', reverted: '已回滚', planned: '计划中' },
  },
);
