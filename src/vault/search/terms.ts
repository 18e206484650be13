const WORD = /\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}_]){2,60}/gu;
const PART = /\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[\p{Ll}\p{Lo}]+\d*|\d+/gu;
const WORDS_REMEMBERED = 50_000;

const COMMON = new Set(
  `an and any are as at be been but by can did do does for from had has have how if in into is it its may must
  no not of on or our should so than that the their them then there these they this to too was we were what when
  which while will with would you your also only each every now goal constraints acceptance task pass passes md
  目标 约束 接口 验收 任务 通过 我们 一个 可以 需要 这个 进行 使用`.split(/\s+/),
);

export const isHan = (word: string): boolean => /^\p{sc=Han}/u.test(word);

export const isCommonWord = (word: string): boolean => COMMON.has(word.toLowerCase());

/** Enough to bring `caches`, `cached` and `caching` together. */
function stem(word: string): string {
  if (word.length <= 3) return word;
  const root = word.replace(/ie[sd]$/, 'y').replace(/(?<=..[^s])s$|(?<=...)(ing|ed)$/, '');
  return root.replace(/(?<=...)e$/, '').replace(/(?<=..)([^aeiou])\1$/, '$1');
}

/** Chinese has no spaces, so it is matched by pairs of characters. The last one stands alone. */
function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.map((character, at) => character + (characters[at + 1] ?? ''));
}

function partsOf(word: string): string[] {
  const parts = (word.match(PART) ?? []).map((part) => part.toLowerCase());
  const telling = parts.filter((part) => part.length > 1 && !COMMON.has(part)).map(stem);
  return parts.length > 1 ? [stem(parts.join('')), ...telling] : telling;
}

const remembered = new Map<string, string[]>();

/** What a text is searched by: stems, the parts of names such as `parseURL`, and pairs of Chinese characters. */
export function termsOf(text: string): string[] {
  if (remembered.size > WORDS_REMEMBERED) remembered.clear();
  const terms: string[] = [];
  for (const word of text.match(WORD) ?? []) {
    let parts = remembered.get(word);
    if (!parts) {
      // A copy, since a match is a view that would keep its whole text in memory.
      const copy = [...word].join('');
      parts = isHan(copy) ? pairsOf(copy).filter((pair) => !COMMON.has(pair)) : partsOf(copy);
      remembered.set(copy, parts);
    }
    for (const part of parts) terms.push(part);
  }
  return terms;
}

/** A term says more the fewer of the texts hold it. */
export const rarity = (holders: number, texts: number): number =>
  Math.log(1 + (texts - holders + 0.5) / (holders + 0.5));
