import { describe, expect, test } from 'vitest';
import { replaceText } from '../../src/run/agent/edits/replace-text';
import { rewriteFile } from '../../src/run/agent/edits/rewrite-file';

const bytes = (...parts: (string | number[])[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const outcome = (edited) => edited.refusal ?? Buffer.from(edited.bytes);
const replace = (file, old, next) => outcome(replaceText('a.txt', Buffer.from(file), old, next));
const rewrite = (file, content) => outcome(rewriteFile('a.txt', file && Buffer.from(file), content));

const BOM = '\uFEFF';
const GBK = [0xd6, 0xd0, 0xce, 0xc4];
const LEGACY = bytes('let a = 1;\r\n// ', GBK, '\r\n');

describe('replaceText', () => {
  test.each([
    ['LF text in a CRLF file', 'a\r\nb\r\nc\r\n', 'a\nb', 'a\nx\nb', 'a\r\nx\r\nb\r\nc\r\n'],
    ['CRLF text in an LF file', 'a\nb\n', 'a\r\nb', 'a\r\nx', 'a\nx\n'],
    ['a new last line', 'a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
    ['text that starts with a line break', 'a\r\nb\r\n', '\nb', '', 'a\r\n'],
    ['mixed endings', 'a\r\nb\nc\r\nd\n', 'a\nb\nc\nd\n', 'a\nB\nc\nx\nd\n', 'a\r\nB\nc\r\nx\r\nd\n'],
    ['line 1 after a BOM', `${BOM}a\n`, 'a', 'b', `${BOM}b\n`],
    ['a quoted BOM', `${BOM}a\n`, `${BOM}a`, `${BOM}b`, `${BOM}b\n`],
    ['wide characters', '中🙂 a 文', 'a', '$& é', '中🙂 $& é 文'],
    ['a GBK file', LEGACY, 'a = 1;', 'a = 2;\nb();', bytes('let a = 2;\r\nb();\r\n// ', GBK, '\r\n')],
    ['a letter that is also half a character', bytes([0x83], 'A = A'), 'A', 'B', bytes([0x83], 'A = B')],
    [
      'spaces for tabs in a Makefile',
      'all:\n\tcc a\n',
      'all:\n    cc a\n',
      'all:\n    cc a\n    cc b\n',
      'all:\n\tcc a\n\tcc b\n',
    ],
    [
      'spaces for tabs in Go',
      '\tif a {\r\n\t\tb()\r\n\t}\r\n',
      '    b()',
      '    if c {\n      b()\n    }',
      '\tif a {\r\n\t\tif c {\r\n\t\t\tb()\r\n\t\t}\r\n\t}\r\n',
    ],
    ['an empty file', '', '', 'a\n', 'a\n'],
    ['joined lines', 'f() {\r\n  a - b;\r\n}', 'f() { a - b; }', 'f() { a + b; }', 'f() {\r\n  a + b;\r\n}'],
    ['an addition to joined lines', '{\n  🙂;\n}\n', '{\n  🙂;}', '{\n  🙂.b();}', '{\n  🙂.b();\n}\n'],
  ])('edits %s', (_, file, old, next, expected) => {
    expect(replace(file, old, next)).toEqual(Buffer.from(expected));
  });

  test.each([
    ['several matches', 'a {\r\n}\r\nb {\r\n}\r\n', '}', '};', 'at lines 2, 4.'],
    ['overlapping matches', 'x\nx\nx\n', 'x\nx', 'y', 'at lines 1, 2.'],
    ['very many matches', '}\n'.repeat(500), '}', '', '11, 12 and more.'],
    ['several matches but for tabs', '\tx\ny\n\tx\n', '    x', '    z', 'at lines 1, 3.'],
    [
      'other indentation',
      'if a:\n    b\nc\n',
      'b\n    c',
      'b',
      'in whitespace. Copy it from lines 1-3:\nif a:\n    b\nc',
    ],
    [
      'a near miss',
      '1\n2\n3\n4\nconst total = sum(a, b);\n',
      'const total = sum(a,b)',
      'x',
      'lines 3-5:\n3\n4\nconst total = sum(a, b);',
    ],
    [
      'a wrong line among right ones',
      '1\n2\n3\nfirst\nsecond\nthird',
      'first\nother\nthird',
      'x',
      'lines 2-6:\n2\n3\nfirst\nsecond\nthird',
    ],
    ['text like nothing there', 'abc\n'.repeat(20), 'something else', 'x', 'Read the file'],
    [
      'joined lines that change across a break',
      'f() {\n  a;\n  b;\n}\n',
      '{ a; b; }',
      '{ b; a; }',
      'is not in',
    ],
    ['joined lines that occur twice', '{\n  a;\n}\n{\n  a;\n}\n', '{ a; }', '{ b; }', 'is not in'],
    ['words that the file runs together', 'isvalid\n', 'is valid', 'is invalid', 'is not in'],
    ['joined lines with a new line', '{\n  a;\n}\n', '{ a; }', '{ a;\nb; }', 'is not in'],
    ['a comment in a line that was split', 'a; b;\n', 'a;\nb;', 'a; // one\nb;', 'is not in'],
    ['such text, in a short file', 'abc\ndef\n', 'something else', 'x', 'lines 1-2:\nabc\ndef'],
    ['an edit that is made already', 'a\nreturn 0;\n', 'return 1;', 'return 0;', 'already holds the new'],
    ['empty old text', 'a', '', 'b', 'is empty'],
    ['no change', 'a', 'a', 'a', 'are the same'],
    ['wide characters for a GBK file', LEGACY, 'a = 1', 'a = "中"', 'a.txt is not UTF-8'],
    ['a lost character', 'a', 'a', '\uFFFD', 'U+FFFD'],
    ['half a character in the new text', 'a', 'a', '\uD83D', 'U+FFFD'],
    ['half a character in the old text', '🙂', '\uD83D', 'a', 'half a character'],
    ['a NUL', 'a', 'a', '\0', 'binary'],
    ['a binary file', bytes('a', [0, 1]), 'a', 'b', 'a.txt is binary'],
    ['a UTF-16 file', bytes([0xff, 0xfe, 0x2d, 0x4e]), '-', 'b', 'UTF-16'],
    [
      'a placeholder',
      'f() {\n  a();\n}',
      'f() {\n  a();',
      'g() {\n  // ... existing code ...',
      'would replace real code',
    ],
  ])('refuses %s', (_, file, old, next, words) => {
    expect(replace(file, old, next)).toContain(words);
  });
});

describe('rewriteFile', () => {
  test.each([
    ['a new file, as given', undefined, 'a\r\nb\n', 'a\r\nb\n'],
    ['CRLF', 'a\r\nb\r\n', 'a\nc\nd\n', 'a\r\nc\r\nd\r\n'],
    ['mixed endings', 'a\nb\r\nc\n', 'x\na\nb\nc\n', 'x\na\nb\r\nc\n'],
    ['a BOM that is left out', `${BOM}a`, 'b', `${BOM}b`],
    ['a BOM that is quoted', `${BOM}a`, `${BOM}b`, `${BOM}b`],
    ['no BOM', 'a', `${BOM}b`, 'b'],
  ])('keeps %s', (_, file, content, expected) => {
    expect(rewrite(file, content)).toEqual(Buffer.from(expected));
  });

  test.each([
    [LEGACY, 'a.txt is not UTF-8'],
    [bytes([0x89, 0, 0]), 'a.txt is binary'],
  ])('refuses what it would destroy', (file, words) => {
    expect(rewrite(file, 'x')).toContain(words);
  });
});

describe('placeholders', () => {
  const FILE = Array.from({ length: 200 }, (_, n) => `step(${n});\n`).join('');

  test.each([
    '// ... rest unchanged',
    '// rest of the file remains the same',
    '// Rest of the code',
    '  # ... existing code ...',
    '/* ... */',
    '// ...',
    '{/* ...other components... */}',
    '<!-- existing content here -->',
    '-- remaining functions unchanged',
    '// (other methods omitted for brevity)',
    '// The remaining 190 lines stay exactly the same.',
    '// keep the rest as is',
    '// No changes below this line',
    '// same as before',
    'function f() { /* unchanged */ }',
    '... rest of the file ...',
    '[... remaining lines ...]',
    '[rest of the file unchanged]',
    '// 其余代码保持不变',
    '# 其他方法不变。',
    '// ……省略……',
    '/* 此处省略原有代码 */',
    '// ... 现有代码 ...',
    '（其余内容不变）',
  ])('%s is refused, unless it was there or nothing is dropped', (line) => {
    expect(rewrite(FILE, `step(0);\n${line}\n`)).toContain('would replace real code');
    expect(rewrite(`${line}\n${FILE}`, `step(0);\n${line}\n`)).toBeInstanceOf(Buffer);
    expect(rewrite(FILE, `${FILE}${line}\n`)).toBeInstanceOf(Buffer);
  });

  test.each([
    '  ...rest,',
    '  ...existing',
    '[...remaining]',
    '    ...',
    'def f(): ...',
    '// Loading...',
    '// Returns the input unchanged.',
    '// The rest of the file is parsed lazily.',
    '// Existing users keep their ids.',
    'return input; // unchanged',
    'const url = "https://example.com/...";',
    '# Other methods',
    '// 省略号表示截断',
    '// 如果为空则保持不变',
  ])('%s is code', (line) => {
    expect(rewrite(FILE, `step(0);\n${line}\n`)).toBeInstanceOf(Buffer);
  });
});
