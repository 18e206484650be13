import type { Place } from './reading';

const foreign =
  /^(node:|<|internal\/)|<anonymous>$|(^|[\\/])(node_modules|site-packages|dist-packages|\.cargo|rustc|rustdoctest\w+|pkg\/mod|lib\/python[\d.]+)[\\/]|\/(go[\d.-]*|libexec)\/src\/(runtime|testing|reflect)\//;

/** A path as a tool prints it, perhaps as a URL. */
export function plainPath(printed: string): string {
  const path = printed.startsWith('file://') ? decodeUrl(printed.slice('file://'.length)) : printed;
  return path.replaceAll('\\', '/').replace(/^(\.\/|\/(?=\w:))/, '');
}

function decodeUrl(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The place in `path:line` or `path:line:column`. */
export function placeOf(text: string): Place | undefined {
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(text) ?? [];
  return file ? { file, line } : undefined;
}

export const isOwn = (place: Place | undefined): place is Place =>
  place !== undefined && !foreign.test(place.file);

/** The place in a V8 or vitest stack frame. */
export function scriptFrame(line: string): Place | undefined {
  const [, marker, frame = ''] = /^\s*(at|❯) (?:async )?(\S.*)$/.exec(line) ?? [];
  const text = frame.replace(/ \{$/, '');
  if (marker === '❯') return placeOf(text.replace(/^[^\s/]+ /, ''));
  return placeOf(text.endsWith(')') ? text.slice(text.indexOf(' (') + 2, -1) : text);
}
