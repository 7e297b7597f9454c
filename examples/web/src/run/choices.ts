import type { Question } from '@benchchain/dryrun';

/** A button of a prompt, and the key that presses it. */
export interface Choice {
  label: string;
  button: string;
  /** The answer, where the button itself gives it. */
  value?: boolean;
  key: string;
}

/** Function keys, because a scanner types letters and digits. */
export function choicesOf({ kind, accepts, buttons, default_button }: Question, typed: unknown): Choice[] {
  // The screen's own Cancel stands for the one that every question has.
  const shown = buttons.filter(
    ({ name, action }) => action !== 'Abort' || name !== 'Cancel' || name === default_button,
  );
  const [only, other] = shown;
  if (accepts.type === 'boolean' && accepts.required !== false && only?.action === 'Continue' && !other) {
    const labels = kind === 'ask' ? ['Yes', 'No'] : ['True', 'False'];
    return labels.map((label, index) => ({ label, button: only.name, value: index === 0, key: `F${index + 1}` }));
  }
  // An empty list can pass a check, so an Enter left over from the question before must not send it.
  const empty = Array.isArray(typed) && typed.length === 0;
  return shown.map(({ name, action }, index) => ({
    label: empty && action === 'Continue' ? 'There was none' : name,
    button: name,
    key: name === default_button && !empty ? 'Enter' : `F${index + 1}`,
  }));
}
