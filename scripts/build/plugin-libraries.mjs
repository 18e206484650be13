import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

const loader = (name, filter, load) => ({
  name,
  setup: (bundler) =>
    bundler.onLoad({ filter }, async ({ path }) => ({ contents: await load(path), loader: 'js' })),
});

/** Its JavaScript engine evaluates notes. Reins passes an engine of its own. */
export const withoutMatterEngines = loader(
  'no-engines',
  /gray-matter[\\/]lib[\\/]engines\.js$/,
  () => 'module.exports = {};',
);

/** With `DEBUG` set, the proxy agents would print the proxy's password and a request's key. */
export const withoutDebugLog = loader(
  'no-debug-log',
  /node_modules[\\/]debug[\\/]src[\\/]\w+\.js$/,
  () => 'module.exports = () => () => {};',
);

/** The CommonJS build needs no `import.meta`. Its `eval` serves only grammars that embed JavaScript. */
export const treeSitter = {
  name: 'tree-sitter',
  setup(bundler) {
    const path = createRequire(import.meta.url).resolve('web-tree-sitter');
    bundler.onResolve({ filter: /^web-tree-sitter$/ }, () => ({ path }));
    bundler.onLoad({ filter: /web-tree-sitter\.cjs$/ }, async () => ({
      contents: (await readFile(path, 'utf8')).replaceAll(
        'eval(func)',
        'abort("This grammar embeds JavaScript.")',
      ),
    }));
  },
};

/** The worker holds the only copy of the parsers and their grammars. */
const withoutParsers = loader(
  'no-parsers',
  /\.wasm$|[\\/](web-tree-sitter|@babel[\\/]parser)[\\/].*\.js$/,
  () => `throw new Error("The plugin parses code only in its worker.");
    export const parse = null, Parser = null, Language = null;
    export default null;`,
);

/** Leaves of a module only its classes, empty, and what it passes on. So all that it imports drops out of the bundle. */
const hollow = (name, filter) =>
  loader(name, filter, async (path) =>
    ((await readFile(path, 'utf8')).match(/^export ((class|var|const) \w+|(\{[^}]*\}|\*) from .*)/gm) ?? [])
      .map((line) => line.replace(/^export (?:class|var|const) (\w+)/, 'export class $1 {}'))
      .join('\n'),
  );

/** Each SDK's client builds all its APIs up front. Reins calls only `create`, on messages, responses and chat. */
export const UNUSED_APIS = [
  hollow(
    'messages-only',
    /@anthropic-ai[\\/]sdk[\\/](resources[\\/]((beta|organization|skills)[\\/].*|files|messages[\\/]batches)|lib[\\/]MessageStream)\.mjs$/,
  ),
  hollow(
    'responses-and-chat-only',
    /[\\/]openai[\\/](resources[\\/](admin|audio|beta|containers|conversations|evals|fine-tuning|live|realtime|safety|skills|uploads|vector-stores|webhooks)[\\/].*|lib[\\/].*(Runner|Stream))\.mjs$/,
  ),
];

/** A dynamic import keeps all that a module exports, and the SDKs' indexes export far more than their clients. */
const clientsOnly = {
  name: 'clients-only',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^(openai|@anthropic-ai\/sdk)$/ }, ({ path, kind, resolveDir }) =>
      bundler.resolve(`${path}/client`, { kind, resolveDir }),
    ),
};

/** Markdown and XML are only ever read. */
const withoutWriters = loader(
  'no-writers',
  /[\\/](remark-stringify[\\/]index|fast-xml-parser[\\/]src[\\/]xmlbuilder[\\/]json2xml)\.js$/,
  () => 'export default function unused() {}',
);

/** The XML parser is handed a decoder, so it never builds its own, which would vet a document's entities. */
const withoutEntityVetting = loader('no-vetting', /[\\/]xmlparser[\\/]OrderedObjParser\.js$/, async (path) =>
  (await readFile(path, 'utf8')).replace(/^import \{ isUnsafe\b.*$/m, ''),
);

const entityDecoderOnly = loader(
  'decoder-only',
  /@nodable[\\/]entities[\\/]src[\\/]index\.js$/,
  () => `export { default as EntityDecoder, ENTITY_ACTION } from './EntityDecoder.js';
    export { COMMON_HTML, CURRENCY, XML } from './entities.js';`,
);

/** What keeps main.js small. */
export const TRIMS = [
  withoutParsers,
  withoutMatterEngines,
  withoutDebugLog,
  ...UNUSED_APIS,
  clientsOnly,
  withoutWriters,
  withoutEntityVetting,
  entityDecoderOnly,
];
