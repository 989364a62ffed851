// An HTTP proxy on loopback that gives WebKit two things which its WebDriver lacks: a name for this machine, and a
// report of each page's errors.
import { once } from 'node:events';
import { createServer, request as sendRequest } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';

const LOOPBACK = '127.0.0.1';
/** Every page runs this script before its modules. */
const FIRST_SCRIPT = '/static/old-browser-notice.js';

/** Runs in the page. */
function reportErrors() {
  const report = (body) => fetch('/page-error', { method: 'POST', body, keepalive: true }).catch(() => {});
  addEventListener('error', ({ message, filename, lineno }) => report(`${filename}:${lineno}: ${message}`));
  addEventListener('unhandledrejection', ({ reason }) => report(`${reason} ${reason?.stack}`));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => report(`broke ${violatedDirective}`));
}

function forward(request, response, { port, pathname, search }) {
  const { method, headers } = request;
  const isFirstScript = pathname === FIRST_SCRIPT;
  const options = { host: LOOPBACK, port, path: pathname + search, method };
  const onward = sendRequest({ ...options, headers: isFirstScript ? { host: headers.host } : headers }, (answer) => {
    answer.on('error', () => response.destroy());
    if (isFirstScript) response.setHeader('content-type', 'text/javascript').write(`(${reportErrors})();\n`);
    else response.writeHead(answer.statusCode, answer.headers);
    answer.pipe(response);
  });
  request.pipe(onward.on('error', () => response.destroy()));
}

/** WebKit sends a WebSocket's handshake to the proxy as it would any request. */
function tunnel(request, client, { port, pathname }) {
  const server = connect({ host: LOOPBACK, port, noDelay: true });
  server.on('error', () => client.destroy());
  client.on('close', () => server.destroy());
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  server.write(`GET ${pathname} HTTP/1.1\r\n${headers.join('')}\r\n`);
  client.pipe(server).pipe(client);
}

/** Resolves to a listening server that leads `host` to this machine, and refuses every other address. */
export async function startProxy(host, onPageError) {
  const proxy = createServer({ noDelay: true }, (request, response) => {
    const url = new URL(request.url);
    if (url.hostname !== host) response.destroy();
    else if (url.pathname !== '/page-error') forward(request, response, url);
    else text(request).then((error) => (onPageError(error), response.end()));
  });
  proxy.on('upgrade', (request, client) => {
    const url = new URL(request.url);
    client.on('error', () => client.destroy());
    if (url.hostname === host) tunnel(request, client, url);
    else client.destroy();
  });
  await once(proxy.listen(0, LOOPBACK), 'listening');
  return proxy;
}
