// Passes calls to `design-loop mcp` through the official client: each a line of JSON on stdin, and its result one on stdout. Usage: BINARY
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { createInterface } from 'node:readline';

const client = new Client({ name: 'test', version: '1' });
await client.connect(new StdioClientTransport({ command: process.argv[2], args: ['mcp', '--offline'], env: process.env }));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await client.callTool(JSON.parse(line), undefined, { timeout: 300_000 })));
}
await client.close();
