import { dirname, join } from 'node:path';

/** Each test has a `REINS_HOME` of its own, and would otherwise compile the command anew. */
export const sharedCompiling = (cli: string) => ({ NODE_COMPILE_CACHE: join(dirname(cli), 'compiled') });
