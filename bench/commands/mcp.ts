import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/client/stdio';
import { timed } from '../support/measure';

const CALLS = {
  list_tasks: { ready: true },
  show_task: { task: 't10', diff: true },
  create_task: { title: 'Asked for', goal: 'Create asked.txt.' },
  run_task: { task: 't15', wait: 600 },
  stop_task: { task: 't16' },
  search_decisions: { query: 'capitals' },
  why: { path: 't10.txt' },
  check_diff: {},
};

/** The server's start, and then each of its tools. */
export async function timeMcp(server: StdioServerParameters, record: (name: string, ms: number) => unknown) {
  const client = new Client({ name: 'bench', version: '1' });
  record('mcp', await timed(() => client.connect(new StdioClientTransport(server))));
  try {
    for (const [name, input] of Object.entries(CALLS)) {
      const call = async () => {
        const { isError, content } = await client.callTool({ name, arguments: input }, { timeout: 600_000 });
        if (isError) throw new Error(`${name}: ${JSON.stringify(content)}`);
      };
      record(`mcp ${name}`, await timed(call));
    }
  } finally {
    await client.close();
  }
}
