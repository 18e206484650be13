import { extname } from 'pathe';
import type { Tree } from 'web-tree-sitter';
import { functionsOf, treeHash } from './functions';
import { bridge } from './gaps';
import { parserFor } from './grammars';
import { go } from './languages/go';
import { python } from './languages/python';
import type { Reader } from './languages/reader';
import { rust } from './languages/rust';
import { tsx, typescript } from './languages/script';
import type { FileOutline, Language } from './outline';
import { Source } from './source';
import { syntaxFaults } from './syntax';

/** In characters. Longer files are bundles or data. */
export const LONGEST_SOURCE = 2_000_000;

const LANGUAGES: Record<string, Language> = {
  '.ts': 'typescript',
  '.mts': 'typescript',
  '.cts': 'typescript',
  '.tsx': 'tsx',
  '.js': 'javascript',
  '.jsx': 'javascript',
  '.mjs': 'javascript',
  '.cjs': 'javascript',
  '.py': 'python',
  '.pyi': 'python',
  '.go': 'go',
  '.rs': 'rust',
};

const READERS: Record<Language, Reader> = { typescript, tsx, javascript: tsx, python, go, rust };

const GENERATED =
  /^\W*(code generated .* do not edit|.*@generated|(this file (is|was) )?auto(matically)?[- ]?generated)/im;

export const languageOf = (path: string): Language | undefined => LANGUAGES[extname(path)];

async function parse(text: string, { grammar, gaps }: Reader): Promise<Tree | null> {
  const parser = await parserFor(grammar);
  const tree = parser.parse(text);
  if (!tree?.rootNode.hasError) return tree;
  const bridged = bridge(text, gaps);
  if (bridged === text) return tree;
  tree.delete();
  return parser.parse(bridged);
}

/** Gives nothing for a file in another language, or past `LONGEST_SOURCE`. Needs of Node only `unpack`. */
export async function outlineOf(path: string, text: string): Promise<FileOutline | undefined> {
  const language = languageOf(path);
  if (!language || text.length > LONGEST_SOURCE) return undefined;
  const reader = READERS[language];
  const tree = await parse(text, reader);
  if (!tree) return undefined;
  try {
    const source = new Source(tree.rootNode, text, reader.literals);
    const module = reader.read(source);
    return {
      language,
      lines: text.trimEnd().split('\n').length,
      hash: treeHash(source),
      ...module,
      openExports: module.openExports || tree.rootNode.hasError,
      functions: functionsOf(source, reader),
      syntaxErrors: await syntaxFaults({ path, text, language }, source, reader),
      generated: GENERATED.test(text.slice(0, 500)),
    };
  } finally {
    tree.delete();
  }
}
