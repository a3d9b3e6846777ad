// The ports at which services answer on a developer's machine.
import { searchCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import { configuredPorts } from "../../projects/configuration/configuration.ts";
import { ownDeployments } from "../../projects/containers/deployments.ts";
import { dockerfiles } from "../../projects/containers/dockerfile.ts";
import { storeIn } from "../../projects/containers/image_reference.ts";
import type { GivenValue } from "./given_values.ts";
import type { LinkSources } from "./link_input.ts";

interface LocalPort {
  port: number;
  service: string;
}

const LISTEN_KEY = /^((server|app|http|grpc)[._]){0,2}(port|addr|listen(on)?)$/i;
const LISTENS =
  /(?:\.listen|ListenAndServe|\.Run|\.Start)\((?:"[\w.]{0,20}:)?(\d{4,5})\b|\bPORT["']?[)\]]{0,2} ?(?:\|\||\?\?|,|=) ?["']?(\d{4,5})\b|\.run\([^()\n]{0,100}\bport=(\d{4,5})/g;

/** The ports that frameworks' settings and deployments give. The weaker signs count only for a port that is still free. */
export function localPorts(sources: LinkSources, values: GivenValue[]): LocalPort[] {
  const known = declaredPorts(sources).filter(({ port }) => port > 0);
  const [served, taken] = [new Set(known.map(({ service }) => service)), new Set(known.map(({ port }) => port))];
  const ownSettings = values.filter(({ key }) => LISTEN_KEY.test(key))
    .map(({ value, service }) => ({ port: Number(/(?:^|:)(\d+)$/.exec(value)?.[1]), service }));
  return [
    ...known,
    ...exposedPorts(sources).filter(({ service }) => !served.has(service)),
    ...[...ownSettings, ...portsInCode(sources)].filter(({ port }) => port > 0 && !taken.has(port)),
  ];
}

function declaredPorts({ tree, map, configuration, services }: LinkSources): LocalPort[] {
  const configured = map.projects.flatMap(({ path: service }) => {
    const ports = configuredPorts(configuration, service).map(({ port }) => port);
    const variable = services.isSplit(service) ? 0 : Number(configuration.environment(service, "PORT")?.value);
    return (ports.length > 0 ? ports : [variable]).map((port) => ({ port, service }));
  });
  const published = ownDeployments(tree, map).flatMap((deployment) => {
    const service = services.ofDeployment(deployment);
    if (!service || services.isSplit(service)) return [];
    return deployment.ports.map(({ port, published }) => ({ port: published ?? port, service }));
  });
  return [...configured, ...published];
}

function exposedPorts({ tree, services }: LinkSources): LocalPort[] {
  return dockerfiles(tree).filter(({ base }) => !storeIn(base))
    .flatMap(({ file, ports }) => ports.map(({ port }) => ({ port, service: services.ofFile(file) })))
    .filter(({ service }) => !services.isSplit(service));
}

/** Only a file that starts a program is searched. */
function portsInCode({ tree, services, isSaved }: LinkSources): LocalPort[] {
  if (!services.areSeveral && !isSaved) return [];
  const files = tree.files.filter((file) => isCode(file) && /(^|\/)(main|index|server|app|run)\.\w+$/.test(file.path));
  return searchCode(tree, files.map(({ path }) => path), LISTENS)
    .map(({ match, at }) => ({ port: Number(match.slice(1).find(Boolean)), service: services.ofFile(at.file) }));
}
