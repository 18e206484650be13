import { messageOf } from '../../domain/errors';

type Message<Question, Answer> = { id: number } & (
  { question: Question } | { answer: Answer } | { failure: string }
);

interface Port {
  postMessage(message: unknown): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

/** One end of a line between two threads, each of which both asks and answers. */
export class Link<Question, Answer, Asked, Given> {
  private lastId = 0;
  private readonly waiting = new Map<
    number,
    { resolve: (answer: Answer) => void; reject: (error: Error) => void }
  >();

  constructor(
    private readonly port: Port,
    answer: (question: Asked) => Promise<Given>,
  ) {
    port.onmessage = ({ data }: MessageEvent<Message<Asked, Answer>>) => {
      const { id } = data;
      if (!('question' in data)) return this.settle(data);
      answer(data.question).then(
        (given) => port.postMessage({ id, answer: given }),
        (error: unknown) => port.postMessage({ id, failure: messageOf(error) }),
      );
    };
  }

  ask(question: Question): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.waiting.set(++this.lastId, { resolve, reject });
      this.port.postMessage({ id: this.lastId, question });
    });
  }

  /** Fails every question that is still open. */
  cut(failure: string): void {
    for (const id of this.waiting.keys()) this.settle({ id, failure });
  }

  private settle(message: { id: number } & ({ answer: Answer } | { failure: string })): void {
    const asker = this.waiting.get(message.id);
    this.waiting.delete(message.id);
    if ('failure' in message) asker?.reject(new Error(message.failure));
    else asker?.resolve(message.answer);
  }
}
