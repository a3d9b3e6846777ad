import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Column } from "../../inventory/types.ts";
import { addEntity, whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { mongoEffects } from "./mongo_effects.ts";

/** The driver's own call, and those of Convey and of ABP. Each takes the document's class as a type argument. */
const OPENING = "GetCollection AddMongoRepository Collection";
/** The attributes by which mappers on top of the driver name a class's collection. */
const COLLECTION_NAMES = ["Collection", "CollectionName", "BsonCollection", "MongoCollection"];
const ID = /^(Id|id|ID|_id)$/;

function isStored(member: Declaration): boolean {
  if (member.has("static") || member.annotation("BsonIgnore", "Ignore")) return false;
  const isWritable = member.has("settable") || !member.has("property", "readonly");
  return member.has("parameter") || (member.has("public") && isWritable) ||
    member.annotation("BsonElement", "BsonId") !== undefined;
}

/** The key is the member that is marked as it, else the one that is named as it. */
function columnsOf(type: Declaration): Column[] {
  const members = type.fields.filter(isStored);
  const key = members.find((it) => it.annotation("BsonId")) ?? members.find(({ name }) => ID.test(name));
  const columns = members.map((member) => ({
    name: member === key ? "_id" : member.annotation("BsonElement", "Field")?.at(0).word ?? member.name,
    type: typeName(member.type),
    primaryKey: whenTrue(member === key),
  }));
  // The server gives each document one.
  return key ? columns : [{ name: "_id", primaryKey: true }, ...columns];
}

/** A name that is written out, or bound from the settings to a property, as in `settings.Value.BooksCollection`. */
function collectionIn(given: Operand, cx: Context): string | undefined {
  if (given.word !== undefined || !given.isName || given.path.length < 2) return given.word;
  const key = new RegExp(`[.:]${given.name.replace(/\W/g, "")}$`, "i");
  const values = new Set(cx.settings(cx.projectOf(given.site.file), key).map(({ value }) => value));
  return values.size === 1 ? [...values][0] : undefined;
}

/** For a type parameter of a generic repository, the classes that its heirs give. */
function documentsOf({ typeArgs: [given], site }: Call, program: Program): Declaration[] {
  if (!given) return [];
  if (given.declaration) return [given.declaration];
  const generic = program.classesIn([site.file]).find((it) => it.typeParameters.includes(given.name));
  if (!generic) return [];
  const position = generic.typeParameters.indexOf(given.name);
  return program.classesExtending(generic.name).flatMap((heir) =>
    heir.supertype(generic.name)?.args[position]?.declaration ?? []
  );
}

function scan(program: Program, cx: Context): void {
  const everywhere = cx.programIn(".");
  const collections = new Map<Declaration, string | undefined>();
  const note = (type: Declaration, name?: string) => collections.set(type, collections.get(type) ?? name);
  for (const call of program.callsOf(OPENING)) {
    const isDirect = call.typeArgs[0]?.declaration !== undefined;
    // The configuration of EF Core has a `Collection` too, which takes an argument.
    if (call.name === "Collection" && (call.path.length > 1 || call.positional.length > 0)) continue;
    for (const type of documentsOf(call, everywhere)) note(type, isDirect ? collectionIn(call.at(0), cx) : undefined);
  }
  for (const type of program.classesAnnotated(...COLLECTION_NAMES)) note(type);
  const withEntities = program.within((file) => cx.dependency(cx.projectOf(file), /^MongoDB\.Entities$/) !== undefined);
  for (const type of withEntities.classesExtending("Entity", "IEntity", "FileEntity")) note(type, type.name);
  for (const [type, name] of collections) {
    if (type.has("abstract", "interface")) continue;
    addEntity(type, type.annotation(...COLLECTION_NAMES)?.at(0).word ?? name, columnsOf(type), cx);
  }
}

export const mongo: Adapter = {
  name: "MongoDB's driver for .NET and MongoDB.Entities",
  docs: "https://www.mongodb.com/docs/drivers/csharp/current/serialization/poco/",
  finds: ["models"],
  effects: mongoEffects,
  packages: /^MongoDB\.(Driver|Entities)|\.MongoDB$|^MongoDbGenericRepository$/,
  imports: /\busing MongoDB\.(?:Driver|Entities)\b/,
  scan,
};
