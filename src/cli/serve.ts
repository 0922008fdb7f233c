import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import serveStatic from 'serve-static';

/** Browsers keep a reader's progress per origin, so the book stays on one port. */
const DEFAULT_PORT = 8086;
const LOOPBACK = '127.0.0.1';

/** A page's path with a slash after it, such as `/playground/`. Captures the path without `.html`, and the query. */
const PAGE_AS_DIRECTORY = /^((?:\/[\w-]+)+)(?:\.html)?\/(\?.*)?$/;

export interface RunningServer {
  url: string;
  close(): void;
}

/** Serves a built book on loopback. Port 0 picks a free one. Rejects if the port is taken. */
export async function serve(directory: string, port: number = DEFAULT_PORT): Promise<RunningServer> {
  // The 404 page's links are relative, and it is shown at any depth.
  const notFoundPage = readFileSync(join(directory, '404.html'), 'utf8').replace('<head>', '<head><base href="/">');
  const serveFile = serveStatic(directory, { extensions: ['html'] });

  function handleMissingFile({ url = '' }: IncomingMessage, response: ServerResponse): void {
    const [, path, query = ''] = PAGE_AS_DIRECTORY.exec(url) ?? [];
    if (path && existsSync(join(directory, `${path}.html`))) {
      response.writeHead(302, { Location: `${path}.html${query}` }).end();
    } else {
      response.writeHead(404, { 'Content-Type': 'text/html; charset=utf-8' }).end(notFoundPage);
    }
  }

  const server = createServer((request, response) =>
    serveFile(request, response, (error) => {
      if (!error) handleMissingFile(request, response);
      else if (response.headersSent) response.destroy();
      else response.writeHead(error.statusCode, { 'Content-Length': 0 }).end();
    }),
  ).listen(port, LOOPBACK);
  await once(server, 'listening');
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
