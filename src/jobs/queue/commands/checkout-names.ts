import { hashOf } from '../../../domain/hash';
import type { ProjectAccess } from '../../../run/services';

/**
 * The names under which a task's checkout may be kept. The last is for a new one. Projects that share a
 * repository may have tasks of one id, so a name holds the project; one that 0.1.0 made does not.
 */
export function checkoutNames({ queue, vault }: ProjectAccess, task: string): string[] {
  const project = hashOf(vault.store.root).slice(0, 6);
  return queue.state.checkoutNames(task).flatMap((name) => [name, `${name} ${project}`]);
}
