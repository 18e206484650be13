import { isAbsolute } from 'pathe';
import { type Environment, platform } from '../../system/machine';
import { PROXY_VARIABLE } from '../../system/proxy';

export const PATH_SEPARATOR = platform === 'win32' ? ';' : ':';

const PASSED =
  /^(HOME|USER|LOGNAME|LANG|LANGUAGE|LC_[A-Z]+|TZ|(JAVA|RUSTUP|CARGO|VOLTA|PNPM|COREPACK)_HOME|(PYENV|RBENV|NODENV)_(ROOT|VERSION)|(ASDF|MISE)_DATA_DIR|NVM_DIR|RUSTUP_TOOLCHAIN|GO(ROOT|PATH|MODCACHE|TOOLCHAIN)|VIRTUAL_ENV|CONDA_PREFIX|DEVELOPER_DIR|SDKROOT)$/;

const PASSED_ON_WINDOWS =
  /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|TEMP|TMP|USERPROFILE|(LOCAL)?APPDATA|Program(Data|Files.*))$/i;

const CERTIFICATES =
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO|PIP_CERT)$/;

const REGISTRY_SETTINGS =
  /^(npm_config_(registry|userconfig|cafile|strict_ssl)|(NPM|NODE_AUTH)_TOKEN|YARN_(NPM_)?REGISTRY.*|COREPACK_(NPM_.*|INTEGRITY_KEYS)|(PIP|UV)_(.*INDEX.*|FIND_LINKS|TRUSTED_HOST|CONFIG_FILE|NATIVE_TLS)|GO(PROXY|PRIVATE|NOPROXY|SUMDB|NOSUMDB|INSECURE)|CARGO_(REGISTRIES|HTTP)_.*)$/i;

/** Nobody is there to answer a prompt. Colour is left alone, since some tests depend on it. */
const UNATTENDED = {
  CI: 'true',
  GIT_TERMINAL_PROMPT: '0',
  PYTHONUNBUFFERED: '1',
  // Bytecode is matched to its source by size and second, so a quick edit could run stale code.
  PYTHONDONTWRITEBYTECODE: '1',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  COREPACK_ENABLE_AUTO_PIN: '0',
  COREPACK_ENABLE_DOWNLOAD_PROMPT: '0',
  npm_config_update_notifier: 'false',
};

/** Tools use what is installed, instead of waiting for a network that is not there. */
const OFFLINE = {
  GOPROXY: 'off',
  CARGO_NET_OFFLINE: 'true',
  UV_NO_SYNC: '1',
  npm_config_offline: 'true',
  pnpm_config_verify_deps_before_run: 'false',
};

function pick(env: Environment, ...patterns: RegExp[]): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => patterns.some((p) => p.test(name))));
}

/** A relative entry would let a file in the workspace stand in for a tool. */
export function pathFolders(env: Environment): string[] {
  return (env.PATH ?? env.Path ?? '').split(PATH_SEPARATOR).filter((folder) => isAbsolute(folder));
}

export function certificatePaths(env: Environment): string[] {
  return Object.values(pick(env, CERTIFICATES)).flatMap((path) => (path && isAbsolute(path) ? [path] : []));
}

/** What it takes to reach a host from this machine. */
export const networkEnvironment = (env: Environment): Environment => pick(env, CERTIFICATES, PROXY_VARIABLE);

/** The whole environment of a command. Only one with network gets the user's registry settings. */
export function commandEnvironment(env: Environment, network: boolean): Environment {
  return {
    ...pick(env, PASSED, ...(platform === 'win32' ? [PASSED_ON_WINDOWS] : [])),
    ...(network ? pick(env, CERTIFICATES, PROXY_VARIABLE, REGISTRY_SETTINGS) : OFFLINE),
    ...UNATTENDED,
    PATH: pathFolders(env).join(PATH_SEPARATOR),
  };
}
