/** Lets each end of a child process's channel call the other's `answers`. */
export function callsOver(channel, answers) {
  const waiting = new Map();
  let nextId = 0;
  // An end that has gone is noticed by its exit.
  const send = (message) => channel.send(message, () => {});
  channel.on('message', async ({ id, name, args, result, error }) => {
    if (!name) return error ? waiting.get(id).reject(new Error(error)) : waiting.get(id).resolve(result);
    try {
      send({ id, result: await answers[name](...args) });
    } catch (thrown) {
      send({ id, error: thrown.stack });
    }
  });
  return (name, ...args) =>
    new Promise((resolve, reject) => {
      waiting.set(nextId, { resolve, reject });
      send({ id: nextId++, name, args });
    });
}
