/** Tells whether each word that was typed is in one of the texts, in any letter case. */
export function searchFor(typed: string): (texts: string[]) => boolean {
  const words = typed.toLowerCase().match(/\S+/g) ?? [];
  return (texts) => words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
}
