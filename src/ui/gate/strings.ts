import { plural } from '../../domain/text';
import { translated } from '../language';

export const strings = translated(
  {
    title: 'Reins working tree',
    command: 'Check the working tree',
    heading: 'Your uncommitted changes',
    intro: 'Judged by FORBIDDEN.md and the contracts. No command runs, and no model is asked.',
    clean: 'Nothing is uncommitted',
    summary: (files: number, findings: number) =>
      `${plural(files, 'file')} changed, ${plural(findings, 'finding')}.`,
    unjudged: 'Not judged here',
  },
  {
    title: 'Reins 工作区',
    command: '检查工作区',
    heading: '你尚未提交的变更',
    intro: '按 FORBIDDEN.md 和契约评判。不运行命令，也不询问模型。',
    clean: '没有未提交的变更',
    summary: (files, findings) => `${files} 个文件有变更，${findings} 项发现。`,
    unjudged: '此处未评判',
  },
);
