// Prints what is wrong with the JSON on stdin, by a schema. Usage: SCHEMA_FILE
import Ajv from 'ajv/dist/2020.js';
import { readFileSync } from 'node:fs';

const validate = new Ajv({ strict: false, logger: false }).compile(JSON.parse(readFileSync(process.argv[2], 'utf8')));
validate(JSON.parse(readFileSync(0, 'utf8')));
console.log(JSON.stringify(validate.errors ?? []));
