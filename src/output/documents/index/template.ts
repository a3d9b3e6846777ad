/** The text of `schemas/context-template.md`, which a test keeps equal to this. */
export const CONTEXT_TEMPLATE = `---
{{frontmatter}}
---

# \`{{name}}\` — context

## Purpose

{{purpose}}

## Architecture and key modules

{{architecture}}

## Public contracts

### Endpoints

{{endpoints}}

### Events

{{events}}

### Shared contracts

{{contracts}}

## Data stores

{{stores}}

## Error handling and failure modes

{{errors}}

## Cross-repo dependencies

{{dependencies}}

## Versioning and migration

{{versioning}}

## Known issues and gotchas

{{issues}}

## Glossary

{{glossary}}
`;
