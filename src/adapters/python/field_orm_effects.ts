// https://docs.peewee-orm.com/en/latest/peewee/querying.html, https://tortoise.github.io/query.html
import { queries } from "../shared/queries.ts";

export const peeweeEffects = queries({
  hasActiveRows: true,
  builds: "select filter where",
  reads: "get get_or_none get_by_id first count exists scalar",
  writes:
    "create get_or_create insert insert_many insert_from replace replace_many bulk_create bulk_update update delete " +
    "delete_by_id set_by_id truncate_table",
  saves: "save delete_instance",
  joins: "join",
  picks: "select",
  sets: "update",
});

export const tortoiseEffects = queries({
  hasActiveRows: true,
  queriesRelations: true,
  builds: "all filter exclude annotate order_by values values_list only prefetch_related select_related",
  reads: "get get_or_none first last count exists in_bulk",
  writes: "create get_or_create update_or_create bulk_create bulk_update update delete",
  saves: "save delete",
  reloads: "refresh_from_db",
  joins: "prefetch_related select_related",
  picks: "values values_list only",
  sets: "update update_fields",
});
