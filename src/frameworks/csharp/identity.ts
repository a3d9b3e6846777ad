// https://learn.microsoft.com/aspnet/core/security/authentication/customize-identity-model
import type { Entity } from "../../model/facts.ts";
import type { Program } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";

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

/** The tables that a context inherits from ASP.NET Core Identity, each with the project's own class if it has one. */
export function identityTables(program: Program): (Entity & { type?: Declaration })[] {
  return program.classesMentioning(/: \w*IdentityDbContext\b/).flatMap((context) => {
    const base = context.bases.find(({ name }) => name === "IdentityDbContext");
    const own = base?.typeArgs.flatMap(({ declaration }) => declaration ?? []) ?? [];
    return (base ? TABLES : []).map(([name, table, key, others]) => ({
      type: own.find((type) => type.base(name)),
      name,
      table,
      site: context.site,
      columns: [
        ...key.split(" ").map((name) => ({ name, primaryKey: true })),
        ...(others.match(/\w+/g) ?? []).map((name) => ({ name })),
      ],
    }));
  });
}
