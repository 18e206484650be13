import type { Finding } from '../../../domain/finding';
import { plural } from '../../../domain/text';
import { fail, pass } from '../../../gates/gate';
import { REVIEW_FORM } from '../terms';
import type { Check } from './check';

const CLEAN = /^(none|lgtm|no (serious )?(findings?|faults?|issues?)( found)?)\s*($|[.:,(–—-])/i;
const SEVERITY = '(critical|high|medium|low)';
const PLACE = '"?([^\\s"]+?|(?<=")[^"]+)"?:(\\d+)(?:-\\d+)?';
const GAP = '[\\s:,|()[\\]–—-]+';
const SEVERITY_FIRST = new RegExp(`^[[(|\\s]*${SEVERITY}${GAP}${PLACE}${GAP}(.+)`, 'i');
const PLACE_FIRST = new RegExp(`^[|\\s]*${PLACE}${GAP}${SEVERITY}${GAP}(.+)`, 'i');
const LONGEST_LINE = 1000;

export const UNREADABLE: Finding = {
  location: 'summary',
  actual: 'It cannot be read as a review.',
  hint: REVIEW_FORM,
};

interface Remark {
  severity: string;
  location: string;
  text: string;
}

function remarkIn(line: string): Remark | undefined {
  const reordered = line.replace(PLACE_FIRST, '$3 "$1":$2 $4');
  const [, severity, path, number, text = ''] = SEVERITY_FIRST.exec(reordered) ?? [];
  return severity ? { severity: severity.toLowerCase(), location: `${path}:${number}`, text } : undefined;
}

/** Gives nothing unless the review is plainly clean, or every fault in it has a severity and a line. */
export function readReview(output: string): Remark[] | undefined {
  const lines = output.split('\n').map((line) =>
    line
      .slice(0, LONGEST_LINE)
      .replace(/`|\*\*|^\s*(-|\d+[.)])\s/g, '')
      .trim(),
  );
  const remarks = lines.flatMap((line) => remarkIn(line) ?? []);
  const isLost = (line: string): boolean => /^\W*(critical|high|medium)\b/i.test(line) && !remarkIn(line);
  if (lines.some(isLost)) return undefined;
  return remarks.length > 0 || lines.some((line) => CLEAN.test(line)) ? remarks : undefined;
}

/** Low findings stay in the step's note, and cost no request. */
export const noSeriousFindings: Check = ({ output }) => {
  const remarks = readReview(output);
  if (!remarks) return fail(UNREADABLE.actual, [UNREADABLE]);
  const serious = remarks.filter(({ severity }) => severity !== 'low');
  if (remarks.length === 0) return pass('The review finds no fault.');
  if (serious.length === 0)
    return pass(`The review has ${plural(remarks.length, 'low finding')}, and no other.`);
  return fail(
    `The review has ${plural(serious.length, 'serious finding')}.`,
    serious.map(({ severity, location, text }) => ({ location, actual: `Review (${severity}): ${text}` })),
  );
};
