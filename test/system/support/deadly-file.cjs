// Stands in for native code that crashes on one file: the process dies when it hands that file to a thread.
const { MessagePort } = require('node:worker_threads');

const { postMessage } = MessagePort.prototype;
MessagePort.prototype.postMessage = function (message, ...rest) {
  const bytes = message?.task?.input?.bytes;
  if (bytes && Buffer.from(bytes).includes('deadly')) process.kill(process.pid, 'SIGKILL');
  return postMessage.call(this, message, ...rest);
};
