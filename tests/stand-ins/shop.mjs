// A shop with a real login, which logs every request and socket message. Usage: SITE LOG; prints its address.
// What lies under /account/ needs the cookie that the right password earns.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import { text } from 'node:stream/consumers';

const [site, logFile] = process.argv.slice(2);
const [PASSWORD, TOKEN] = ['open-sesame-42', 'token-5f3a9c81'];
const log = (line) => fs.appendFileSync(logFile, `${line}\n`);

const server = http.createServer(async (request, response) => {
  const { pathname } = new URL(request.url, 'http://shop');
  const body = new URLSearchParams(await text(request));
  log(`${request.method} ${pathname}`);
  const isSignedIn = request.headers.cookie?.includes(`sid=${TOKEN}`) && !fs.existsSync(`${logFile}.expired`);
  const isOwnForm = request.headers.origin === `http://${request.headers.host}`;
  if (request.method === 'POST' && pathname === '/login.html' && isOwnForm && body.get('password') === PASSWORD) {
    response.writeHead(303, { location: '/account/', 'set-cookie': `sid=${TOKEN}; HttpOnly; Path=/` }).end();
  } else if (pathname.startsWith('/account/') && !isSignedIn) {
    response.writeHead(302, { location: '/login.html' }).end();
  } else {
    const file = `${site}${pathname.replace(/\/$/, '/index.html')}`;
    const page = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
    const type = file.endsWith('.css') ? 'text/css' : 'text/html';
    response.writeHead(page || request.method === 'POST' ? 200 : 404, { 'content-type': type })
      .end(page.replaceAll('{port}', server.address().port).replaceAll('{secrets}', `${PASSWORD} ${TOKEN}`));
  }
});
server.on('upgrade', (request, socket) => {
  const accept = createHash('sha1').update(`${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
  socket.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`);
  socket.on('error', () => {}).on('data', (frame) => (frame[0] & 15) === 1 && log('MESSAGE'));
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
