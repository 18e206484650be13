import { plural } from '../../domain/text';
import { translated } from '../language';

export const strings = translated(
  {
    summary: (exact: number, judged: number) => `${plural(exact, 'exact rule')}, ${judged} judged by a model`,
    exact: 'Exact',
    judged: 'Judged',
    files: (count: number, more: boolean) => `Matches ${more ? 'over ' : ''}${plural(count, 'file')}`,
    lines: (count: number, more: boolean) => `Matches ${more ? 'over ' : ''}${plural(count, 'line')}`,
    matchesNothing: 'Matches nothing now',
    fired: (count: number) => (count === 0 ? 'Never fired' : `Fired ${plural(count, 'time')}`),
    look: 'Show what the rules match',
    propose: 'Propose exact form',
    noForm: 'No exact form fits this rule, so it stays judged.',
    add: 'Add to the note',
    close: 'Close',
  },
  {
    summary: (exact, judged) => `${exact} 条精确规则，${judged} 条由模型评判`,
    exact: '精确',
    judged: '评判',
    files: (count, more) => `匹配${more ? '超过' : ''} ${count} 个文件`,
    lines: (count, more) => `匹配${more ? '超过' : ''} ${count} 行`,
    matchesNothing: '目前没有匹配',
    fired: (count) => (count === 0 ? '从未触发' : `已触发 ${count} 次`),
    look: '显示规则匹配的内容',
    propose: '建议精确写法',
    noForm: '这条规则没有合适的精确写法，仍由模型评判。',
    add: '加入笔记',
    close: '关闭',
  },
);
