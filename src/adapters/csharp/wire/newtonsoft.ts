// https://www.newtonsoft.com/json/help/html/SerializationGuide.htm
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Library } from "./serializer.ts";

/** Whether only the members that have an attribute are written. */
function isOptIn(owner: Declaration): boolean {
  return owner.inherited("DataContract").length > 0 ||
    owner.inherited("JsonObject")[0]?.at("MemberSerialization", 0).name === "OptIn";
}

export const newtonsoft: Library = {
  name: "Newtonsoft.Json",
  map(member, owner) {
    const marked = member.annotation("JsonProperty") ?? (isOptIn(owner) ? member.annotation("DataMember") : undefined);
    const isShown = marked || (!isOptIn(owner) && (member.has("public") || owner.has("interface")));
    if (!isShown || member.annotation("JsonIgnore", "IgnoreDataMember", "NonSerialized")) return undefined;
    return {
      name: marked?.at("PropertyName", "propertyName", "Name", 0).word,
      isRequired: marked && (/^(Always|AllowNull)$/.test(marked.at("Required").name) || marked.at("IsRequired").flag),
    };
  },
  policyOf: (owner) => owner.inherited("JsonObject")[0]?.at("NamingStrategyType").name || undefined,
};
