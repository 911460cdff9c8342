// Checks requests against GitHub's own descriptions of its APIs. For each line of JSON on stdin,
// {method, path, query, body}, prints one line: a JSON list of what is wrong with that request.
import fs from 'node:fs';
import readline from 'node:readline';
import Ajv from 'ajv';
import { buildSchema, getVariableValues, parse, validate } from 'graphql';

/** @type {(path: string) => string} */
const read = (path) => fs.readFileSync(new URL(`node_modules/${path}`, import.meta.url), 'utf8');
const api = JSON.parse(read('.openapi/api.github.com.json'));
const schema = buildSchema(read('@octokit/graphql-schema/schema.graphql'), { assumeValid: true });
const ajv = new Ajv({ strict: false, validateFormats: false });

/** @type {(node: any) => any} */
const follow = (node) => (node.$ref ? node.$ref.split('/').slice(1).reduce((at, key) => at[key], api) : node);

/**
 * The same schema, but refusing fields that it does not name: GitHub ignores those silently.
 * @param {any} node
 * @returns {any}
 */
function strict(node) {
  if (Array.isArray(node)) return node.map(strict);
  if (!node || typeof node !== 'object') return node;
  const copy = Object.fromEntries(Object.entries(follow(node)).map(([key, value]) => [key, strict(value)]));
  return copy.type === 'object' && copy.properties ? { additionalProperties: false, ...copy } : copy;
}

/** @type {(request: any) => string[]} */
function checkGraphql({ body }) {
  const document = parse(body.query);
  const { errors = [] } = getVariableValues(schema, document.definitions[0].variableDefinitions, body.variables);
  return [...validate(schema, document), ...errors].map(String);
}

/** @type {(request: any) => string[]} */
function checkRest({ method, path, query, body }) {
  const [template] = Object.keys(api.paths)
    .filter((each) => new RegExp(`^${each.replace(/\{[^}]+\}/g, '[^/]+')}$`).test(path))
    .sort((a, b) => a.split('{').length - b.split('{').length);
  const operation = api.paths[template]?.[method.toLowerCase()];
  if (!operation) return ['no such operation'];
  const parameters = (operation.parameters ?? []).map(follow).map((each) => each.name);
  const unknown = [...new URLSearchParams(query).keys()].filter((name) => !parameters.includes(name));
  const shape = operation.requestBody?.content['application/json'].schema;
  const fits = ajv.compile(shape ? strict(shape) : { type: 'null' });
  return [...unknown.map((name) => `unknown parameter ${name}`), ...(fits(body) ? [] : [ajv.errorsText(fits.errors)])];
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.path === '/graphql' ? checkGraphql(request) : checkRest(request)));
}
