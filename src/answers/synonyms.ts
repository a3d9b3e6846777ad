// People and code often have different words for one thing.
import { stemOf } from "./words.ts";

/** Each line holds words that stand for each other in business software. */
const GROUPS = `
cart basket
product catalog catalogue
stock inventory
order purchase
pay payment charge billing
login signin logon authenticate
logout signout
signup register registration
edit update modify change
delete remove
picture image photo
delivery shipping shipment
email mail
notify notification alert
job queue worker
timeout expire expiration
customer buyer
search query
settings preferences
permission role
upload attachment`;

const BY_STEM = new Map(
  GROUPS.trim().split("\n").map((line) => line.split(" ").map(stemOf))
    .flatMap((stems) => stems.map((stem) => [stem, stems.filter((other) => other !== stem)] as const)),
);

/** The stems that mean about the same as one. */
export function synonymsOf(stem: string): string[] {
  return BY_STEM.get(stem) ?? [];
}
