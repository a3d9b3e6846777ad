// https://learn.microsoft.com/dotnet/standard/serialization/system-text-json/how-to
import { discriminator } from "../../shared/wire/classes.ts";
import { anyOf, merged, objectOf, scalarIn } from "../../shared/wire/compose.ts";
import type { Library } from "./serializer.ts";

export const systemTextJson: Library = {
  name: "System.Text.Json",
  map(member, owner) {
    const ignoring = member.annotation("JsonIgnore");
    const isIgnored = ignoring && /^(Always|)$/.test(ignoring.at("Condition").name);
    const isShown = (member.has("property") && (member.has("public") || owner.has("interface"))) ||
      member.annotation("JsonInclude");
    return isShown && !isIgnored ? { name: member.annotation("JsonPropertyName")?.at(0).word } : undefined;
  },
  // https://learn.microsoft.com/dotnet/standard/serialization/system-text-json/polymorphism
  ofClass(declaration, wire, plain) {
    const heirs = declaration.annotated("JsonDerivedType");
    if (heirs.length === 0) return plain();
    const property = declaration.annotation("JsonPolymorphic")?.at("TypeDiscriminatorPropertyName").word ?? "$type";
    const isListed = heirs.some((it) => it.at(0).name === declaration.name);
    const choices = heirs.map((it) => {
      const tag = scalarIn(it.at("typeDiscriminator", 1));
      const own = it.at(0).name === declaration.name ? plain() : wire.ofType(it.at(0).asType);
      return tag === undefined ? own : merged([objectOf([discriminator(property, tag)]), wire.contentOf(own)]);
    });
    return anyOf(isListed || declaration.has("abstract", "interface") ? choices : [plain(), ...choices]);
  },
};
