// Drives `design-loop mcp` with the official client, and prints what it saw. Usage: BINARY FOLDER_WITH_GATE
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { existsSync, rmSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';

const [command, hanging] = process.argv.slice(2);

async function connect() {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args: ['mcp', '--offline'], env: process.env }));
  return client;
}

let client = await connect();
const call = async (name, given, options) => {
  const result = await client.callTool({ name, arguments: given }, undefined, options);
  return result.isError ? result.content[0].text : result.structuredContent;
};
const poll = async (id) => {
  for (;; await pause(100)) {
    const report = await call('get_work_report', { task_id: id });
    if (report.status !== 'running') return report;
  }
};
const hang = async (taskId) => {
  rmSync(hanging, { force: true });
  await call('implement_design_change', { task: { taskId, intent: 'Take your time' } });
  while (!existsSync(hanging)) await pause(50);
};

const task = { taskId: 'hours', intent: 'Add the opening hours' };
const seen = { tools: (await client.listTools()).tools.map(({ name }) => name), progress: [] };
seen.begun = await call('implement_design_change', { task });
seen.done = await poll('hours');
seen.repeated = await call('implement_design_change', { task });
seen.unknown = await call('get_work_report', { task_id: 'nope' });
seen.invalid = await call('implement_design_change', { task: { ...task, constraints: { maxIterations: 'many' } } });
seen.review = await call('review_design', {});
await hang('slow');
seen.cancelled = await call('cancel_design_change', { task_id: 'slow' });
await hang('cut');
await client.close();

client = await connect();
seen.interrupted = await poll('cut');
seen.revised = await call('revise_design_change', { revision: { taskId: 'hours', feedback: 'Add Sundays' }, async_mode: false },
  { timeout: 200_000, onprogress: ({ message }) => seen.progress.push(JSON.parse(message).phase) });
await client.close();
console.log(JSON.stringify(seen));
