export type Language = 'typescript' | 'tsx' | 'javascript' | 'python' | 'go' | 'rust';

/** Lines count from 1, and both ends belong to the range. */
export interface LineRange {
  line: number;
  endLine: number;
}

export type SymbolKind = 'function' | 'class' | 'type' | 'value' | 'module' | 'method' | 'field';

/** A declaration. Its range includes its decorators and the comment above it. */
export interface CodeSymbol extends LineRange {
  name: string;
  kind: SymbolKind;
  /** The class or type that a method or field belongs to. Absent at the top level. */
  parent?: string;
  /** The declaration as written, on one line and without its body. */
  signature: string;
  /** Part of the file's public surface. */
  exported: boolean;
}

export interface Reach {
  specifier: string;
  names: string[];
  /** The imported name, where it may as well be a value as a module. */
  through?: string;
}

export interface Import extends LineRange {
  /** As written: `./a.js`, `..models`, `net/http`, `crate::a::b`. */
  specifier: string;
  /** The names taken from it, as the other module calls them. */
  names: string[];
  /** What the file reaches through the modules that this binds, as in `util.parse()`. */
  reached?: Reach[];
  /** It is erased or deferred (types only, or inside a function), so it closes no cycle at load time. */
  lazy?: boolean;
  /** The code copes with its absence: it stands in a `try`, or under a condition. */
  optional?: boolean;
  /** `export * from`, `from a import *`: all its names become this file's. */
  star?: boolean;
  /** A Rust path in an expression, whose first part may or may not be a crate. */
  inline?: boolean;
}

export interface Parameter {
  name: string;
  type?: string;
  /** Its default, if that is a literal. */
  value?: string;
  /** What it means to a caller: `optional`, `rest`, `keyword` and the like. Empty for a plain one. */
  mode: string;
}

/** What callers depend on. Types are spelled one way, however they were formatted. */
export interface Shape {
  parameters?: Parameter[];
  /** A function's result, a value's type or an alias's definition. */
  type?: string;
  /** A constant's value, if it is a literal. */
  value?: string;
  /** Type parameters, supertypes and modifiers such as `static`. */
  traits?: string;
}

/** One entry of a file's public surface. Overloads share a name. */
export interface Export {
  /** `parse`, `default`, or `Parser.parse` for a member. */
  name: string;
  kind: SymbolKind;
  line: number;
  signature: string;
  shape: Shape;
  /** Public only by the way, as a constructor or a logger is: a contract need not declare it. */
  incidental?: boolean;
  /** Where a re-export comes from. */
  origin?: { specifier: string; name: string };
}

export interface CodeFunction extends LineRange {
  /** `parse`, or `Parser.parse` for a method. */
  name: string;
  /** Cyclomatic: one, plus one for each branch. Nested functions count apart. */
  complexity: number;
  /** A hash of its tokens, whatever its name and formatting. Moved code keeps it. */
  hash: number;
  /** Sorted hashes of its runs of tokens, with local names made alike. Only a sizeable function has them. */
  fingerprint?: number[];
}

export interface SyntaxFault {
  line: number;
  message: string;
  /** The line's text, which tells the same fault on both sides of a change. */
  text: string;
  /** It cannot be a gap in the parser's grammar. */
  certain: boolean;
}

/** What is known of one source file: plain data, which can be cached and sent between threads. */
export interface FileOutline {
  language: Language;
  lines: number;
  /** A hash of its syntax tree, whatever its comments, quotes and formatting. */
  hash: number;
  symbols: CodeSymbol[];
  imports: Import[];
  /** The names that other files can import, apart from those of `star` imports. */
  exports: string[];
  /** It may export more than `exports` lists, as CommonJS modules and macros can. */
  openExports: boolean;
  surface: Export[];
  functions: CodeFunction[];
  syntaxErrors: SyntaxFault[];
  /** Its header says that a tool wrote it. */
  generated: boolean;
}
