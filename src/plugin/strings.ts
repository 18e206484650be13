import { getLanguage } from 'obsidian';
import { type Language, translated } from '../ui/language';

export const appLanguage = (): Language => (getLanguage().startsWith('zh') ? 'zh' : 'en');

const strings = translated(
  {
    taskFromSelection: 'New task from selection',
    onThisTask: (action: string) => `This task: ${action.toLowerCase()}`,
    runAll: 'Run all tasks',
    stopAll: 'Stop all tasks',
    pause: 'Pause the queue',
    resume: 'Resume the queue',
    switchProject: 'Switch project',
    chooseProject: 'Choose a project',
    vaultRoot: 'Vault root',
    notInVault: (path: string) => `${path} is not a note in this vault.`,
    needsReview: (task: string) => `“${task}” is verified and waits for your review.`,
    needsHuman: (task: string, cause: string) => `“${task}” needs you. ${cause}`,
    othersWait: (count: number) => `${count} more ${count === 1 ? 'waits' : 'wait'} for you.`,
    whereTitle: 'These settings stay on this device',
    whereDescription:
      'They are never synced, and no note can change them. A project’s model, commands and budgets are in its REINS.md.',
    keys: 'API keys',
    keyOf: (provider: string) => `${provider} key`,
    baseUrls: 'Base URLs',
    baseUrlOf: (provider: string) => `${provider} base URL`,
    standard: 'Default',
    programs: 'Programs',
    path: 'Extra PATH folders',
    pathDescription:
      'Searched before the PATH of your login shell. Separate them as in PATH. Takes effect when Obsidian restarts.',
  },
  {
    taskFromSelection: '用所选文本新建任务',
    onThisTask: (action) => `当前任务：${action}`,
    runAll: '运行全部任务',
    stopAll: '停止全部任务',
    pause: '暂停队列',
    resume: '继续队列',
    switchProject: '切换项目',
    chooseProject: '选择项目',
    vaultRoot: '库的根目录',
    notInVault: (path) => `${path} 不是此库中的笔记。`,
    needsReview: (task) => `“${task}”已通过验证，等待你审阅。`,
    needsHuman: (task, cause) => `“${task}”需要你处理。${cause}`,
    othersWait: (count) => `另有 ${count} 个任务等你处理。`,
    whereTitle: '这些设置只保存在本设备',
    whereDescription: '它们不会同步，任何笔记都无法更改。项目的模型、命令和预算在其 REINS.md 中。',
    keys: 'API 密钥',
    keyOf: (provider) => `${provider} 密钥`,
    baseUrls: '接口地址',
    baseUrlOf: (provider) => `${provider} 接口地址`,
    standard: '默认',
    programs: '程序',
    path: '额外的 PATH 文件夹',
    pathDescription: '先于登录 shell 的 PATH 查找，分隔方式与 PATH 相同。重启 Obsidian 后生效。',
  },
);

export const words = (): (typeof strings)['en'] => strings[appLanguage()];
