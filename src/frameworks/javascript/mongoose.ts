import { plural } from "../../formats/inflection.ts";
import type { Evidence } from "../../inventory/types.ts";
import { addEntity, type Mapped, whenTrue } from "../../model/entities.ts";
import { typeName } from "../../model/handlers.ts";
import { type Api, type Context, type Model, rule } from "../../model/model.ts";
import type { Operand } from "../../model/views.ts";

interface Schema {
  mapped: Mapped;
  options: Operand;
}

function mapPath(name: string, definition: Operand, declaredType?: string): Mapped {
  const inner = definition.get("type").exists ? definition.get("type") : definition;
  const isList = inner.kind === "list";
  const item = isList ? inner.elements[0] ?? inner : inner;
  const reference = [definition.get("ref"), item.get("ref")].find(({ exists }) => exists);
  const target = reference && (reference.word ?? reference.name);
  const itemName = item.get("type").name || (item.kind === "object" ? "" : item.name);
  const column = {
    name,
    type: itemName ? itemName + (isList ? "[]" : "") : declaredType ?? (isList ? "Array" : "Object"),
    unique: whenTrue(definition.get("unique").flag),
    nullable: !definition.get("required").elements[0]?.flag,
    references: target,
  };
  return target ? [column, { name, kind: isList ? "one-to-many" : "many-to-one", target }] : [column];
}

function addModel(
  name: string,
  site: Evidence,
  { mapped, options }: Schema,
  cx: Context,
  collection = options.get("collection").word,
): void {
  const stamps = options.get("timestamps");
  const added = stamps.flag || stamps.kind === "object"
    ? ["createdAt", "updatedAt"].filter((it) => stamps.get(it).flag !== false)
    : [];
  addEntity({ name, site, doc: undefined }, collection ?? plural(name).toLowerCase(), [
    { name: "_id", type: "ObjectId", ...mapped.find((it) => it.name === "_id"), primaryKey: true, nullable: false },
    ...mapped,
    ...added.map((it) => ({ name: stamps.get(it).word ?? it, type: "Date" })),
  ], cx);
}

const schema: Api<Schema> = {
  madeBy: ["mongoose.Schema"],
  create: (cx, call) => ({
    mapped: call?.at(0).entries.flatMap(([name, it]) => mapPath(name, it)) ?? [],
    options: call?.at(1) ?? cx.value(),
  }),
  methods: {
    add: (self, call) => void self.mapped.push(...call.at(0).entries.flatMap(([name, it]) => mapPath(name, it))),
  },
};

export const mongoose: Model = {
  name: "Mongoose",
  docs: "https://mongoosejs.com/docs/guide.html",
  finds: ["models"],
  packages: /^mongoose$/,
  imports: /["'](@nestjs\/)?mongoose["']/,
  triggers: /\bmodel(?:<[^()]{0,200}>)?\([^()]{1,80},|\bMongooseModule\.forFeature/,
  apis: [schema],
  rules: [
    rule(/^mongoose|^\?/, "model", (call, cx) => {
      for (const state of call.at(1).states(schema)) {
        addModel(
          call.at(0).word ?? call.at(0).name,
          call.site,
          state,
          cx,
          call.at(2).word ?? state.options.get("collection").word,
        );
      }
    }),
    // https://docs.nestjs.com/techniques/mongodb
    rule(/^@nestjs\/mongoose/, "createForClass", (call, cx) => {
      const type = call.at(0).declaration;
      const mapped = type?.fields.flatMap((field) =>
        field.annotated("Prop").flatMap((prop) => mapPath(field.name, prop.at(0), typeName(field.type)))
      );
      return cx.handle(schema, { mapped: mapped ?? [], options: type?.annotation("Schema")?.at(0) ?? cx.value() });
    }),
    rule(/^@nestjs\/mongoose/, "forFeature forFeatureAsync", (call, cx) => {
      for (const entry of call.at(0).items) {
        const given = entry.get("schema").exists ? entry.get("schema") : entry.get("useFactory").invoke();
        for (const state of given.states(schema)) {
          addModel(entry.get("name").word ?? "", given.call?.site ?? call.site, state, cx);
        }
      }
    }),
  ],
  // Nest registers schemas in the decorators of its modules, which nothing else runs.
  scan(program) {
    for (const module of program.classesMentioning(/\bMongooseModule\.forFeature/)) {
      void module.annotation("Module")?.at("imports").exists;
    }
  },
};
