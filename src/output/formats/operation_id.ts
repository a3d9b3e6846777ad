import { camelCase, pascalCase } from "../../formats/inflection.ts";

const PARAMETER = /^\{([^{}]+)\}$/;
/** Lower-case words with hyphens between them, which camel case spells without loss. */
const PLAIN_SEGMENT = /^[a-z\d]+(-[a-z][a-z\d]*)*$/;

/**
 * `GET /users/{id}/api-keys` gives `get_users_ById_apiKeys`. It depends on nothing but the method and the path, so no
 * other endpoint can change it. A path that these words do not spell in full adds its checksum.
 */
export function operationId(method: string, path: string): string {
  const segments = path.split("/").slice(1);
  const parts = segments.map((segment) => {
    const parameter = PARAMETER.exec(segment)?.[1];
    if (parameter) return `By${pascalCase(parameter)}`;
    return PLAIN_SEGMENT.test(segment)
      ? segment.replace(/-(.)/g, (_, first) => first.toUpperCase())
      : camelCase(segment);
  });
  const isSpelled = segments.every((it) => it === "" || PARAMETER.test(it) || PLAIN_SEGMENT.test(it));
  return [method.toLowerCase(), ...parts, ...isSpelled ? [] : [`X${checksum(path)}`]].join("_").replace(/\W/g, "");
}

/** FNV-1a. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
