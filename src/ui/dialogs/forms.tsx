import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useStrings } from '../hooks';
import type { Question, TextQuestion } from '../host';
import { Button } from '../parts/button';
import { isSendKey } from '../parts/keys';
import { Message } from '../parts/message';
import { common } from '../strings';

interface FormProps extends Omit<Question, 'title'> {
  disabled?: boolean;
  onSubmit: () => void;
  onCancel: () => void;
  children?: ComponentChildren;
}

/** Cancel comes first, so that where nothing else takes the focus a stray Enter agrees to nothing. */
export function DialogForm({
  description,
  submit,
  disabled,
  onSubmit,
  onCancel,
  children,
}: FormProps): VNode {
  const send = (event: Event): void => {
    event.preventDefault();
    if (!disabled) onSubmit();
  };
  return (
    <form
      class="reins-dialog reins-stack"
      onSubmit={send}
      onKeyDown={(event) => isSendKey(event) && send(event)}
    >
      {description && (
        <p class="reins-dialog-description">
          <Message text={description} />
        </p>
      )}
      {children}
      <div class="modal-button-container">
        <Button label={useStrings(common).cancel} onClick={onCancel} />
        <button type="submit" class="mod-cta" disabled={disabled}>
          {submit}
        </button>
      </div>
    </form>
  );
}

export function ConfirmForm({ answer, ...question }: Question & { answer: (yes?: true) => void }): VNode {
  return <DialogForm {...question} onSubmit={() => answer(true)} onCancel={() => answer()} />;
}

export function PromptForm({
  answer,
  ...question
}: TextQuestion & { answer: (text?: string) => void }): VNode {
  const { title, placeholder, multiline, optional, choice } = question;
  const [text, setText] = useState(question.value ?? '');
  const field = {
    'aria-label': placeholder ?? title,
    placeholder,
    value: text,
    onInput: (event: { currentTarget: { value: string } }) => setText(event.currentTarget.value),
  };
  return (
    <DialogForm
      {...question}
      disabled={!optional && text.trim() === ''}
      onSubmit={() => answer(text.trim())}
      onCancel={() => answer()}
    >
      {multiline ? <textarea rows={4} {...field} /> : <input type="text" {...field} />}
      {choice && (
        <label class="reins-row">
          {choice.label}
          <select class="dropdown" onChange={(event) => choice.onChange(event.currentTarget.selectedIndex)}>
            {choice.options.map((option) => (
              <option>{option}</option>
            ))}
          </select>
        </label>
      )}
    </DialogForm>
  );
}
