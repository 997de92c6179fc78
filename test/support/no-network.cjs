// Preloaded into a process and its threads: any connection, lookup or datagram is noted and refused.
const { appendFileSync } = require('node:fs');

for (const [owner, name] of [
  [require('node:net').Socket.prototype, 'connect'],
  [require('node:dgram').Socket.prototype, 'send'],
  [require('node:dns').promises, 'lookup'],
  [globalThis, 'fetch'],
]) {
  owner[name] = () => {
    appendFileSync(process.env.NETWORK_LOG, `${name}\n`);
    throw new Error('The network is closed.');
  };
}
