// https://learn.microsoft.com/aspnet/core/security/authentication/customize-identity-model
import type { Program } from "../../../code/adapter/adapter.ts";
import { mappingOf, type Mappings, type Property } from "./mapping.ts";

/** Each of the library's classes, its table, its key and its other columns. */
const TABLES = [
  [
    "IdentityUser",
    "AspNetUsers",
    "Id",
    `UserName NormalizedUserName Email NormalizedEmail EmailConfirmed PasswordHash SecurityStamp ConcurrencyStamp
    PhoneNumber PhoneNumberConfirmed TwoFactorEnabled LockoutEnd LockoutEnabled AccessFailedCount`,
  ],
  ["IdentityRole", "AspNetRoles", "Id", "Name NormalizedName ConcurrencyStamp"],
  ["IdentityUserClaim", "AspNetUserClaims", "Id", "UserId ClaimType ClaimValue"],
  ["IdentityUserRole", "AspNetUserRoles", "UserId RoleId", ""],
  ["IdentityUserLogin", "AspNetUserLogins", "LoginProvider ProviderKey", "ProviderDisplayName UserId"],
  ["IdentityRoleClaim", "AspNetRoleClaims", "Id", "RoleId ClaimType ClaimValue"],
  ["IdentityUserToken", "AspNetUserTokens", "UserId LoginProvider Name", "Value"],
] as const;

/** The library's contexts, and those of other libraries that extend them. */
const CONTEXT = /^(\w*Identity(Db|User)Context|ApiAuthorizationDbContext)$/;

/** Adds the tables that a context inherits from ASP.NET Core Identity, with the project's own classes in them. */
export function addIdentityTables(program: Program, mappings: Mappings): void {
  const contexts = program.classesExtending("*IdentityDbContext", "*IdentityUserContext", "ApiAuthorizationDbContext");
  for (const context of contexts) {
    const base = context.bases.find(({ name, declaration }) => CONTEXT.test(name) && !declaration);
    if (!base) continue;
    const own = base.typeArgs.flatMap(({ declaration }) => declaration ?? []);
    for (const [name, table, key] of TABLES) {
      if (name.includes("Role") && base.name === "IdentityUserContext") continue;
      const mapping = mappingOf(own.find((type) => type.base(name)) ?? name, mappings);
      mapping.table ??= table;
      mapping.keys ??= key.split(" ");
      mapping.site ??= context.site;
    }
  }
}

/** Gives Identity's classes and their heirs the library's columns, in whatever context they are mapped. */
export function addIdentityColumns(mappings: Mappings): void {
  for (const mapping of mappings.values()) {
    const { type, base, ignored, properties } = mapping;
    const row = TABLES.find(([name]) =>
      type ? type.base(name) && !type.base(name)!.declaration : mapping.name === name
    );
    if (!row || base) continue;
    const [, , key, others] = row;
    const inherited = `${key} ${others}`.match(/\w+/g)!.filter((it) => !ignored.includes(it));
    mapping.properties = new Map<string, Property>([...inherited.map((it) => [it, {}] as const), ...properties]);
    if (key === "Id") mapping.keys ??= [key];
  }
}
