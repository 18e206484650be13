import { translated } from '../language';

export const strings = translated(
  {
    title: 'Reins flows',
    command: 'Open flows and prompts',
    flows: 'Flows',
    intro:
      'A task names its flow with the flow property. The rate counts a step’s last 20 runs on this device.',
    prompts: 'Prompts',
    flow: 'Flow',
    step: 'Step',
    rate: 'Right at first try',
    prompt: 'Prompt',
    version: 'Version',
    source: 'Source',
    pauses: 'Pauses',
    copy: 'Copy to edit',
    of: (passed: number, runs: number) => `${passed} of ${runs}`,
    mayGoOn: (step: string, flow: string) =>
      `The step ${step} of ${flow} is right at the first try in at least 95% of runs. It could go on without you.`,
    dropPause: 'Drop the pause',
  },
  {
    title: 'Reins 流程',
    command: '打开流程和提示词',
    flows: '流程',
    intro: '任务用 flow 属性指定流程。一次通过率按每个步骤在本设备上最近 20 次运行计算。',
    prompts: '提示词',
    flow: '流程',
    step: '步骤',
    rate: '一次通过',
    prompt: '提示词',
    version: '版本',
    source: '来源',
    pauses: '会暂停',
    copy: '复制以编辑',
    of: (passed, runs) => `${passed} / ${runs}`,
    mayGoOn: (step, flow) => `${flow} 的步骤 ${step} 一次通过率已达 95%，可以不再等你。`,
    dropPause: '不再暂停',
  },
);
