import { wire } from '../wire';

const receivers = new Map<number, (event: string, ...values) => void>();
// Far above any real pid, because a child's id also stands for its pid.
let lastId = 1e8;

export const calls: string[] = [];

export const errorOf = ({ message, code }) => Object.assign(new Error(message), { code });

export const newId = () => ++lastId;

export const listen = (id: number, receiver) => receivers.set(id, receiver);

let send;

export async function connect(address: string) {
  const socket = new WebSocket(address);
  send = wire(socket, (id, ...message) => receivers.get(id)?.(...message));
  await new Promise((resolve) => socket.addEventListener('open', resolve));
}

export async function call(name: string, ...args) {
  calls.push(name === 'fs' ? args[0] : name);
  const id = newId();
  send(id, name, args);
  const { value, fault } = await new Promise((resolve) => listen(id, resolve));
  receivers.delete(id);
  if (fault) throw errorOf(fault);
  return value;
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
