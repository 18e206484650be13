const LONGEST_PLACEHOLDER = 160;
const COMMENT = /(?:^|\s)(?:\/\/+|#+|\{?\/\*+|<!--|--|^[*;%]+)\s*(.*?)\s*(?:\*\/.*|-->)?$/;
/** Prose after dots or in brackets. Its spaces tell it from spread syntax. */
const BARE = /^(?:(?:\.{3}\s|…).+|[[(](?!\.{3}\w)[^,]+ [^,]+[\])]|（.+）)$/;
const ELLIPSIS = /^(?:\.{3}|…)|(?:\.{3}|…)$/;

const CODE = String.raw`(?:code|file|contents?|class|module|component|implementation|logic|body|lines|functions?|methods?|imports|exports|tests|cases|routes|styles|config\w*|fields|properties|handlers)`;
const OTHER = '(?:rest|remainder|remaining|existing|previous|original|other)';
const SAME = '(?:unchanged|unmodified|omitted|elided|truncated|the same|as before|as is|as above)';
const STAYS = '(?:(?:is|are|remains?|stays?|left|kept|exactly) )*';

/** These stand for missing code however they are punctuated. */
const PHRASES = [
  `^(?:the )?(?:rest|remainder) of (?:the |your )?(?:\\w+ ){0,2}${CODE}(?:$| ${STAYS}(?:${SAME}|(?:goes )?here))`,
  `^(?:keep |leave )?(?:all |the )?(?:${OTHER}|everything else)(?: \\w+){0,4} ${STAYS}${SAME}(?: here| below| above)?$`,
  `^(?:keep |your )?(?:the |all )?(?:existing|previous|original|remaining|unchanged) ${CODE}(?: (?:goes )?here| below| above)?$`,
  `^${CODE} ${STAYS}(?:unchanged|omitted)$`,
  '^no (?:other |further )?changes (?:below|above|here|after|to the rest)',
  '(?:omitted|truncated|elided|skipped) for brevity',
  '^(?:其余|其他|其它|剩余|剩下|余下|原有|现有|以下|以上|后续|前面|后面).{0,10}(?:不变|省略|同上|原样|未改动|未修改|略)$',
  '^(?:此处|这里|中间)?省略.{0,8}(?:代码|内容|部分|方法|函数|实现|行)$',
  '^(?:此处省略|省略|代码不变|(?:保留|保持)?(?:原有|现有|其余)的?代码)$',
].map((phrase) => new RegExp(phrase, 'i'));

/** After a statement, these may just describe it. */
const ALONE = /^(?:unchanged|omitted|same as before|不变|保持不变)$/i;
const STATEMENT = /^[^/#*<].*[^{:\s]\s+(?:\/\/|#|--)/;

/** These stand for missing code only beside an ellipsis. */
const HINT = new RegExp(
  `^$|^(?:the |all )?(?:${OTHER}|more|same)\\b|\\b${SAME}\\b|其余|其他|其它|剩余|原有|现有|省略|不变`,
  'i',
);

/** As a work order marks what it leaves out of a file. */
const GAP_MARK = /^\[… lines \d+-\d+/;

/** Whether a trimmed line stands for code that was left out, as "rest unchanged" does. */
export function isPlaceholder(line: string): boolean {
  if (GAP_MARK.test(line)) return true;
  if (line.length > LONGEST_PLACEHOLDER) return false;
  const remark = COMMENT.exec(line)?.[1] ?? BARE.exec(line)?.[0];
  if (!remark) return false;
  const words = remark.replace(/[\s.…。,，:：()（）[\]]+/g, ' ').trim();
  if (ALONE.test(words)) return !STATEMENT.test(line);
  const dotted = ELLIPSIS.test(remark.replace(/^[[(（]|[\])）]$/g, ''));
  return (dotted && HINT.test(words)) || PHRASES.some((phrase) => phrase.test(words));
}
