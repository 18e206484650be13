/** Tells whether a text holds each word that was typed, in any letter case. */
export function searchFor(typed: string): (text: string) => boolean {
  const words = typed.toLowerCase().match(/\S+/g) ?? [];
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}
