import { expect, test } from 'vitest';
import { readTerraformOutputs } from './terraform.ts';

const read = (text) => readTerraformOutputs({ name: 'tf.json', text });
const outputs = (value) =>
  `{"open": {"sensitive": false, "type": "dynamic", "value": ${value}},
    "hidden": {"sensitive": true, "type": "dynamic", "value": ${value}}}`;

test.for([
  ['null', null],
  ['true', true],
  ['0.1', 0.1],
  ['-0.000000125', -1.25e-7],
  ['9007199254740993', 9007199254740993n],
  ['9007199254740993.0', 9007199254740993n],
  ['-9223372036854775808', -9223372036854775808n],
  ['[1,"a",null,[]]', [1, 'a', null, []]],
  ['{"rawJSON":"1","b":{}}', { rawJSON: '1', b: {} }],
])('%s keeps its type, and is JSON text when sensitive', ([text, value]) => {
  expect(read(outputs(text))).toEqual({ values: { open: value }, secretValues: { hidden: text }, numbersAsText: [] });
});

test.for(['9223372036854775808', '1000000000000000000000000000000', '0.33333333333333333333333335', '1e999', '1e-999'])(
  '%s keeps every digit, as a string',
  (text) => {
    expect(read(outputs(`[${text}]`))).toEqual({
      values: { open: [text] },
      secretValues: { hidden: `[${text}]` },
      numbersAsText: ['open[0]'],
    });
  },
);

test('a sensitive string is stored as it is', () => {
  expect(read(outputs('"a\\"\\u003cb\\n"')).secretValues).toEqual({ hidden: 'a"<b\n' });
});

test.for([
  ['', 'it is empty'],
  ['{}', 'has no outputs'],
  ['host = "hunter2"\npassword = <sensitive>\n', 'add -json'],
  ['hunter2', 'not one whole JSON document'],
  ['{"a": {\n"sensitive": true, "value": "hunter2"', 'not one whole JSON document (line 2)'],
  ['{"a": hunter2}', 'not one whole JSON document'],
  ['"hunter2"', 'the name of an output'],
  ['["hunter2"]', 'the name of an output'],
  ['12', 'the name of an output'],
  ['{"hunter2": {"type": "string", "value": "hunter2"}}', 'the name of an output'],
  ['{"version": 4, "terraform_version": "1.9.0", "outputs": {"a": {"value": "hunter2"}}}', 'a state file'],
  ['{"format_version": "1.0", "terraform_version": "1.9.0", "values": {}}', 'terraform show'],
  ['{"a": {"sensitive": true, "value": "hunter2"}, "b": {"sensitive": true}}', 'the output b lacks'],
  ['{"clé": {"sensitive": true, "value": "hunter2"}}', 'clé needs a name of ASCII'],
  [`{"a": {"sensitive": false, "value": ${'['.repeat(600)}${']'.repeat(600)}}}`, 'levels deep'],
])('input %# is refused with its cause, and is not quoted', ([text, cause]) => {
  expect(() => read(text)).toThrow(cause);
  expect(() => read(text)).not.toThrow('hunter2');
});
