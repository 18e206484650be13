import type { WorkOrders } from '../context/work-orders';
import type { Project } from '../domain/project';
import type { ScannedTask } from '../domain/task';
import type { Checks } from '../gates/checks';
import type { CodeIndex } from '../repo/code/code-index';
import type { Repository } from '../repo/git/repository';
import type { Workspaces } from '../repo/workspaces/workspaces';
import type { Credentials } from '../state/credentials';
import type { ProjectPlaces } from '../state/places';
import type { QueueJournal } from '../state/queue-journal';
import type { TrustStore } from '../state/trust-store';
import type { Environment } from '../system/machine';
import type { Vault } from '../vault/vault';
import type { Budget } from './client/budget';
import type { Profiles } from './client/profiles';

/** Part of a reply as it streams. It is not journalled, so only the process that runs the task sees it. */
export interface StreamedText {
  task: string;
  run: string;
  delta: string;
}

/** A project's notes and journals: all that may be used before it is trusted. */
export interface ProjectAccess {
  env: Environment;
  vault: Vault;
  places: ProjectPlaces;
  queue: QueueJournal;
  trust: TrustStore;
  credentials: Credentials;
  budget: Budget;
  profiles: Profiles;
  stream: (text: StreamedText) => void;
}

/** A trusted project, with its repository. */
export interface Services extends ProjectAccess {
  repo: Repository;
  /** The repository's own folder under `REINS_HOME`. */
  repoFolder: string;
  workspaces: Workspaces;
  checks: Checks;
  code: CodeIndex;
  orders: WorkOrders;
  sandboxed: boolean;
  /** Where the project's notes lie in the repository, if they do. */
  notePaths: string[];
  /** The notes as they are now. Throws unless they are sound, and all that they and `tasks` ask for is trusted. */
  admit: (tasks?: ScannedTask[]) => Promise<Project>;
}
