import type { Checkup } from '../../jobs/setup/checkup';
import { translated } from '../language';

export const strings = translated(
  {
    title: 'Reins doctor',
    command: 'Check the set-up',
    heading: 'Doctor',
    intro: 'Tries git, the sandbox, the project’s commands and the model. The model gets one small request.',
    start: 'Run the checks',
    checking: 'Checking…',
    states: { ok: 'Works', warning: 'Warning', failed: 'Failed' } satisfies Record<Checkup['state'], string>,
    shortPath:
      'Does a program work in your terminal, but not here? Obsidian starts with a short PATH. Add the program’s folder under Extra PATH folders in the settings of Reins.',
  },
  {
    title: 'Reins 诊断',
    command: '检查设置',
    heading: '诊断',
    intro: '实际试用 git、沙箱、项目的命令和模型。模型会收到一个很小的请求。',
    start: '开始检查',
    checking: '检查中…',
    states: { ok: '正常', warning: '警告', failed: '失败' },
    shortPath:
      '某个程序在终端里能用，在这里却不行？Obsidian 启动时的 PATH 较短。请在 Reins 设置的“额外的 PATH 文件夹”中加入该程序所在的文件夹。',
  },
);
