import { translated } from '../language';

export const strings = translated(
  {
    line: (line: number) => `Line ${line}`,
    preview: 'Preview',
    taskTitle: 'What should change?',
    create: 'Create',
    template: 'Template',
    templates: {
      feature: {
        name: 'Feature',
        body: '## Goal\n\n\n## Constraints\n\n\n## Acceptance\n\n',
      },
      bug: {
        name: 'Bug',
        body: '## Goal\n\n\n## Steps to reproduce\n\n\n## Expected\n\n\n## Actual\n\n',
      },
      refactor: {
        name: 'Refactoring',
        body: '## Goal\n\n\n## Constraints\n- Behaviour stays the same.\n',
      },
    },
    goal: '## Goal',
  },
  {
    line: (line) => `第 ${line} 行`,
    preview: '预览',
    taskTitle: '要改什么？',
    create: '创建',
    template: '模板',
    templates: {
      feature: { name: '功能', body: '## 目标\n\n\n## 约束\n\n\n## 验收\n\n' },
      bug: { name: '缺陷', body: '## 目标\n\n\n## 复现步骤\n\n\n## 预期结果\n\n\n## 实际结果\n\n' },
      refactor: { name: '重构', body: '## 目标\n\n\n## 约束\n- 行为保持不变。\n' },
    },
    goal: '## 目标',
  },
);
