/** Choices that outlast the page. Where storage is blocked, as in some embedded frames, they last only as long as it. */

export function savedChoice<Choice extends string>(
  key: string,
  choices: readonly Choice[],
): Choice | undefined {
  try {
    return choices.find((choice) => choice === localStorage.getItem(key));
  } catch {
    return undefined;
  }
}

export function saveChoice(key: string, choice: string): void {
  try {
    localStorage.setItem(key, choice);
  } catch {
    return;
  }
}
