// Tool calls as text, for models that have no calls of their own.
import { randomId } from '../domain/hash';
import { isObject, parseJson } from '../domain/json';
import type { Message, ModelRequest, ToolCall, ToolSpec, Turn } from '../domain/model';
import { fault, type ModelFault } from './failures';

const FORMAT = `Only calls change files. Write each as <call name="TOOL"><ARGUMENT>value</ARGUMENT></call>, with values as they are, on as many lines as they take, with no escapes or code fences. If a value holds its own closing tag, number the pair: <new-1>value</new-1>. Results come in the next message. The first task is only an example, from another repository.

Tools:`;

const EXAMPLE_TASK = `# Task
Fix \`greet\` in greet.js. It must say Hello.
Change only: greet.js

<file path="greet.test.js">
assert.equal(greet('Al'), 'Hello Al');
</file>

<file path="greet.js">
export function greet(name) {
  return 'Bye ' + name;
}
</file>`;

const EXAMPLE_REPLY = `<call name="edit">
<path>greet.js</path>
<old>return 'Bye ' + name;</old>
<new>return 'Hello ' + name;</new>
</call>
<call name="submit">
<summary>Fixed greet.</summary>
</call>`;

/** A small model ignores a format that is described, and copies an example in the prompt. It follows an exchange. */
const EXAMPLE: Message[] = [
  { role: 'user', text: EXAMPLE_TASK },
  { role: 'assistant', turn: { text: EXAMPLE_REPLY, calls: [], raw: undefined } },
];

/** Without this, a small model submits before it edits, or repeats a result back. */
const REMINDER = 'Reply with calls, such as <call name="edit">…';

/** This argument is a whole file, so its last line keeps its ending. */
const WHOLE_FILE = 'content';
const CALL_START = /<call\s+name=["']?([\w-]+)["']?\s*>/;
const ARGUMENT_START = /^\s*<(([A-Za-z_]\w*)(?:-\d+)?)>/;
const CALL_END = /^\s*<\/call>/;
/** The remains of a call, or a call in another format. Taken for prose, it would be dropped unseen. */
const STRAY = /<\/?call\b|<\/?tool_call>|<function[= ]|^<{7} |^\*{3} Begin Patch/m;
/** These two begin a line, so that prose may still mention them. */
const WRITTEN_CALL = /^[ \t]*(<tool_call>|<function=|<call name=|\[TOOL_CALLS\])/m;
const JSON_CALL = /^[ \t[]*\{\s*"name":\s*"(\w+)",\s*"(?:arguments|parameters|input)"/gm;

function argumentsOf(tool: ToolSpec | undefined): Record<string, unknown> {
  const properties = tool?.parameters.properties;
  return isObject(properties) ? properties : {};
}

const isText = (schema: unknown): boolean => !isObject(schema) || schema.type === 'string';

const requiredBy = ({ parameters }: ToolSpec): string[] =>
  (parameters.required as string[] | undefined) ?? [];

function describe(tool: ToolSpec): string {
  const required = requiredBy(tool);
  const names = Object.entries(argumentsOf(tool)).map(([name, schema]) => {
    const bare = isText(schema) && Object.keys(schema ?? {}).length <= 1;
    return `${name}${required.includes(name) ? '' : '?'}${bare ? '' : ` ${JSON.stringify(schema)}`}`;
  });
  return `- ${tool.name}(${names.join(', ')}): ${tool.description}`;
}

function writeArgument([name, given]: [string, unknown]): string {
  const value = typeof given === 'string' ? given : JSON.stringify(given);
  let tag = name;
  for (let number = 1; value.includes(`</${tag}>`); number++) tag = `${name}-${number}`;
  return `<${tag}>\n${value}${name === WHOLE_FILE ? '' : '\n'}</${tag}>\n`;
}

export function writeCall({ name, input }: Omit<ToolCall, 'id'>): string {
  return `<call name="${name}">\n${Object.entries(isObject(input) ? input : {})
    .map(writeArgument)
    .join('')}</call>`;
}

function plainMessage(message: Message): Message {
  if (message.role === 'user') return { role: 'user', text: `${message.text}\n\n${REMINDER}` };
  if (message.role === 'tool') {
    const results = message.results.map(
      ({ text, failed }) => `<result${failed ? ' failed' : ''}>\n${text}\n</result>`,
    );
    return plainMessage({ role: 'user', text: results.join('\n') });
  }
  const { text, calls, raw } = message.turn;
  return { role: 'assistant', turn: { text: [text, ...calls.map(writeCall)].join('\n'), calls: [], raw } };
}

export function plainRequest(request: ModelRequest): ModelRequest {
  return {
    ...request,
    system: [request.system, '', FORMAT, ...request.tools.map(describe)].join('\n'),
    tools: [],
    messages: [...EXAMPLE, ...request.messages].map(plainMessage),
  };
}

function malformed(cause: string, tool?: ToolSpec): ModelFault {
  const tags = (tool ? requiredBy(tool) : ['ARGUMENT']).map((name) => `<${name}>…</${name}>`);
  return fault('malformed', `${cause}. Write <call name="${tool?.name ?? 'TOOL'}">${tags.join('')}</call>`);
}

function valueOf(name: string, written: string, schema: unknown): unknown {
  const text = written.replace(/^\r?\n/, '');
  if (!isText(schema)) return parseJson(text) ?? text.trim();
  return name === WHOLE_FILE ? text : text.replace(/\n$/, '');
}

/** Reads from just after a call's opening tag. Nothing but arguments may stand before its closing tag. */
function readArguments(text: string, tool: ToolSpec | undefined): { input: object; rest: string } {
  const values = new Map<string, unknown>();
  let rest = text;
  while (!CALL_END.test(rest)) {
    const [opening, tag, name] = ARGUMENT_START.exec(rest) ?? [];
    if (!opening || !tag || !name)
      throw malformed('a call holds text outside its arguments, or is not closed', tool);
    const end = rest.indexOf(`</${tag}>`);
    if (end === -1) throw malformed(`<${tag}> is not closed`, tool);
    if (values.has(name)) throw malformed(`a call has <${name}> twice`, tool);
    if (tool && !Object.hasOwn(argumentsOf(tool), name))
      throw malformed(`${tool.name} takes no <${name}>`, tool);
    values.set(name, valueOf(name, rest.slice(opening.length, end), argumentsOf(tool)[name]));
    rest = rest.slice(end + `</${tag}>`.length);
  }
  return { input: Object.fromEntries(values), rest: rest.replace(CALL_END, '') };
}

function jsonCallIn(prose: string, tools: ToolSpec[]): string | undefined {
  return [...prose.matchAll(JSON_CALL)].find(([, name]) => tools.some((tool) => tool.name === name))?.[0];
}

/** A server hands on as text a call that it cannot read. With no call beside it, that would count as `submit`. */
export function requireNoWrittenCall({ text, calls }: Pick<Turn, 'text' | 'calls'>, tools: ToolSpec[]): void {
  if (calls.length > 0 || tools.length === 0) return;
  if (WRITTEN_CALL.test(text) || jsonCallIn(text, tools))
    throw fault('malformed', 'it holds a call written as text. Make a real tool call');
}

/** Splits a reply into prose and calls. Throws if it could be read in more than one way. */
export function readCalls(reply: string, tools: ToolSpec[]): Pick<Turn, 'text' | 'calls'> {
  const calls: ToolCall[] = [];
  let prose = '';
  // A call that the model only considers is not made.
  let rest = reply.replace(/^\s*<think>[^]*?(?:<\/think>|$)/, '');
  for (let start = CALL_START.exec(rest); start; start = CALL_START.exec(rest)) {
    const [opening, name = ''] = start;
    prose += rest.slice(0, start.index);
    const read = readArguments(
      rest.slice(start.index + opening.length),
      tools.find((tool) => tool.name === name),
    );
    calls.push({ id: `call_${randomId()}`, name, input: read.input });
    rest = read.rest;
  }
  prose += rest;
  const stray = STRAY.exec(prose)?.[0] ?? jsonCallIn(prose, tools);
  if (stray) throw malformed(`"${stray}" stands outside a well-formed call`);
  if (calls.length === 0 && /^<result( failed)?>/m.test(prose))
    throw malformed('it holds a result, and no call');
  return { text: prose.trim(), calls };
}
