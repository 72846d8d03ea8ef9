// Preloaded into every process and thread of an installed copy: connecting to anything but loopback throws.
const { Socket } = require('node:net');

const connect = Socket.prototype.connect;
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = typeof first === 'object' ? first.host : second;
  if (typeof host === 'string' && host !== '127.0.0.1')
    throw new Error(`There is no network to reach ${host}.`);
  return connect.apply(this, args);
};
