import type { Grant } from '../../domain/trust';
import { translated } from '../language';

export const strings = translated(
  {
    trustTitle: 'Trust this project?',
    trustIntro: 'On this device, Reins may:',
    trustOutro:
      'Notes can arrive by sync. Allow only what you recognise. Reins asks again if any of this changes.',
    trust: 'Allow',
    noSandbox: 'No sandbox works here. The command “Check the set-up” says how to get one.',
    unconfined: 'I understand that code written by a model will run with all my permissions.',
    grant: {
      repository: 'Work on this repository, and run its checks',
      no_sandbox: 'Run model-written code with no sandbox, on this machine',
      command: 'Run this command with no sandbox',
      setup_cmd: 'Run this command with network access',
      new_dependencies: 'Install this package',
      copy_files: 'Give checks this ignored file',
      services: 'Let checks reach this service',
      agent: 'Start this agent, with network access and its own login',
      remote: 'Push claims and changes to this remote',
    } satisfies Record<Grant['kind'], string>,
  },
  {
    trustTitle: '信任此项目？',
    trustIntro: '在本设备上，Reins 将可以：',
    trustOutro: '笔记可能来自同步，请只允许你认得的内容。其中任何一项改变时，Reins 会再次询问。',
    trust: '允许',
    noSandbox: '此处没有可用的沙箱。命令“检查设置”会说明如何获得。',
    unconfined: '我了解模型编写的代码将以我的全部权限运行。',
    grant: {
      repository: '在此仓库中工作，并运行其检查',
      no_sandbox: '在这台机器上不经沙箱运行模型编写的代码',
      command: '在沙箱之外运行此命令',
      setup_cmd: '联网运行此命令',
      new_dependencies: '安装此软件包',
      copy_files: '把此被忽略的文件提供给检查',
      services: '允许检查访问此服务',
      agent: '启动此智能体（可联网，使用它自己的登录）',
      remote: '向此远程仓库推送认领与变更',
    },
  },
);
