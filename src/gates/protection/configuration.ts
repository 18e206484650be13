const named = (...names: string[]): RegExp => new RegExp(`(^|/)(${names.join('|')})$`, 'i');

const CONFIGURATION = named(
  String.raw`\.(npmrc|yarnrc(\.yml)?|pnpmfile\.[cm]js|pnp\.[\w.]+|nvmrc|node-version|python-version|tool-versions)`,
  String.raw`pnpm-workspace\.yaml|bunfig\.toml|deno\.jsonc?|(lerna|nx|turbo|jasmine|cypress|node\.config)\.json|\.?mise\.toml`,
  String.raw`(node_modules|\.venv|__pycache__)(/.*)?|\.yarn/(releases|plugins)/.*`,
  String.raw`(vite|vitest|jest|ava|playwright|cypress|karma|wdio|babel|eslint|prettier|stylelint|xo|nyc|oxlint)([.-][\w-]+)*\.(config|conf|workspace|projects|setup)(\.[\w-]+)*\.([cm]?[jt]sx?|json)`,
  String.raw`setupTests\.[jt]sx?|[tj]sconfig([.-][\w.-]+)?\.json|biome\.jsonc?`,
  String.raw`\.(eslint|oxlint|prettier|stylelint|mocha|babel|swc|nyc|c8|tap|coverage|pylint)(rc|ignore)(\.\w+)?`,
  String.raw`conftest\.py|\.?(pytest|tox|mypy|ruff|uv|poetry|pip|ty)\.(ini|toml|conf)|setup\.cfg|\.flake8|pylintrc`,
  String.raw`noxfile\.py|pyrightconfig\.json|(site|user)customize\.py|[^/]+\.(dist|egg)-info/entry_points\.txt`,
  String.raw`go\.work|\.golangci\.\w+|staticcheck\.conf`,
  String.raw`\.cargo/config(\.toml)?|rust-toolchain(\.toml)?|\.?(clippy|rustfmt|nextest)\.toml`,
  String.raw`\.rspec|\.rubocop\.yml|phpunit\.xml(\.dist)?|\.?justfile|Taskfile\.ya?ml`,
);

/** Python looks in the current folder first, so these would stand in for the tools. */
const SHADOW = /^(src\/)?(_?pytest|pluggy|unittest|mypy|ruff|coverage)(\.py|\/__(init|main)__\.py)$/;

const REPOSITORY_RULES = named(
  String.raw`\.git(ignore|attributes|modules)`,
  String.raw`\.(github/(workflows|actions)|circleci|buildkite|ci|husky|githooks)/.*`,
  String.raw`(\.gitlab-ci|\.travis|\.drone|azure-pipelines|bitbucket-pipelines|\.pre-commit-config)\.ya?ml|Jenkinsfile`,
);

const DEPENDENCY_FILE = named(
  String.raw`package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|(yarn|Cargo|poetry|uv|pdm|Pipfile|Gemfile|composer)\.lock`,
  String.raw`go\.(mod|sum)|pylock(\.[^./]+)?\.toml|requirements([\w.-]*|/[\w.-]+)\.(txt|in)|Pipfile|Gemfile`,
);

const BUILD_FILE = named(
  String.raw`pom\.xml|(build|settings)\.gradle(\.kts)?|[^/]+\.(csproj|gemspec)|CMakeLists\.txt|Rakefile`,
  String.raw`composer\.json|mix\.exs|Package\.swift|pubspec\.yaml`,
);

/** Settings of a package manager, test runner, linter or compiler. */
export const isToolConfiguration = (path: string): boolean => CONFIGURATION.test(path) || SHADOW.test(path);

/** A file that decides, as a whole, how checks run. */
export const isConfiguration = (path: string): boolean =>
  isToolConfiguration(path) || REPOSITORY_RULES.test(path);

/** A lockfile, or a manifest that holds nothing but dependencies. */
export const isDependencyFile = (path: string): boolean => DEPENDENCY_FILE.test(path);

/** It can switch tests off, yet ordinary work changes it too, and Reins cannot tell its parts apart. */
export const isBuildFile = (path: string): boolean => BUILD_FILE.test(path);
