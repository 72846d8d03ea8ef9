import { once } from 'node:events';
import { connect, type Socket } from 'node:net';

interface Reply {
  status: number;
  text: string;
}

/**
 * One keep-alive connection with its cookie. Node's own client costs as much per request as the server under
 * test, and would be what a benchmark on one machine measures.
 */
export class Connection {
  readonly #socket: Socket;
  readonly #host: string;
  #cookie = '';
  #unread = Buffer.alloc(0);
  #waiting: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;

  static async open(url: string): Promise<Connection> {
    const { hostname, host, port } = new URL(url);
    const socket = connect({ host: hostname, port: Number(port), noDelay: true });
    await once(socket, 'connect');
    return new Connection(socket, host);
  }

  private constructor(socket: Socket, host: string) {
    this.#socket = socket;
    this.#host = host;
    socket.on('data', (chunk: Buffer) => this.#read(chunk));
    socket.on('error', (error) => this.#waiting?.reject(error));
    socket.on('close', () => this.#waiting?.reject(new Error('The server closed the connection.')));
  }

  /** Throws unless the status is 200. */
  async post(path: string, value: unknown): Promise<string> {
    const body = JSON.stringify(value);
    const head = `POST ${path} HTTP/1.1\r\nHost: ${this.#host}\r\nContent-Type: application/json\r\n${this.#cookie}`;
    const { status, text } = await new Promise<Reply>((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#socket.write(`${head}Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    });
    if (status !== 200) throw new Error(`${path} gave ${status}: ${text}`);
    return text;
  }

  forgetCookie(): void {
    this.#cookie = '';
  }

  close(): void {
    this.#socket.destroy();
  }

  #read(chunk: Buffer): void {
    const bytes = Buffer.concat([this.#unread, chunk]);
    const start = bytes.indexOf('\r\n\r\n') + 4;
    const head = bytes.toString('latin1', 0, start);
    const end = start + Number(/^content-length: (\d+)/im.exec(head)?.[1]);
    this.#unread = bytes.length >= end ? Buffer.alloc(0) : bytes;
    if (this.#unread.length > 0) return;
    const cookie = /^set-cookie: ([^;\r]+)/im.exec(head)?.[1];
    if (cookie) this.#cookie = `Cookie: ${cookie}\r\n`;
    this.#waiting?.resolve({ status: Number(head.slice(9, 12)), text: bytes.toString('utf8', start, end) });
  }
}

export function openConnections(url: string, count: number): Promise<Connection[]> {
  return Promise.all(Array.from({ length: count }, () => Connection.open(url)));
}
