const receivers = new Map<number, (event: string, ...values) => void>();
// Far above any real pid, because a child's id also stands for its pid.
let lastId = 1e8;

export const calls: string[] = [];

export const errorOf = ({ message, code }) => Object.assign(new Error(message), { code });

export async function call(name: string, ...args) {
  calls.push(name === 'fs' ? args[0] : name);
  const { value, parcel, fault } = await window.callNode(name, args);
  if (fault) throw errorOf(fault);
  return parcel ? new Uint8Array(await (await fetch(parcel)).arrayBuffer()) : value;
}

export const newId = () => ++lastId;

export const listen = (id: number, receiver) => receivers.set(id, receiver);

export function receive(batch) {
  for (const [id, ...message] of batch) {
    try {
      receivers.get(id)?.(...message);
    } catch (error) {
      reportError(error);
    }
  }
}

export class Emitter {
  listeners = [];

  on(event, listener) {
    this.listeners.push({ event, listener });
    return this;
  }

  emit(event, ...values) {
    for (const entry of this.listeners) if (entry.event === event) entry.listener(...values);
  }
}
