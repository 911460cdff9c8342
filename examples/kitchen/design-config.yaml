checks:
  - {name: clearances, command: node check.mjs, format: items}
pipeline: {command: node draw.mjs, outputs: [out/plan.svg]}
