/** A gateway and 39 services behind it, which share a library and a database, call each other and send events. */
export function fortyServices(): Record<string, string> {
  const files = { "shared/package.json": '{"name": "shared"}' };
  const names = Array.from({ length: 40 }, (_, index) => `service-${index}`);
  for (const [index, name] of names.entries()) {
    const callees = index === 0 ? [1, 2, 3, 4, 5, 6, 7, 8] : [index + 8, index % 3 === 0 ? index + 9 : 40];
    const dependencies = { express: "4", pg: "8", kafkajs: "2", shared: "1" };
    files[`${name}/package.json`] = JSON.stringify({ name, dependencies });
    files[`${name}/schema.sql`] = `CREATE TABLE things_${index} (id int);`;
    files[`${name}/app.js`] = [
      'const app = require("express")();',
      'const kafka = new (require("kafkajs").Kafka)({});',
      `app.get("/things-${index}", async () => {`,
      `await db.query("SELECT id FROM things_${index}");`,
      ...callees.filter((it) => it < 40).map((it) => `fetch("http://service-${it}:80/things-${it}");`),
      index % 4 === 1 ? `kafka.producer().send({ topic: "thing-${index}.changed" });` : "",
      "});",
      index % 4 === 2 ? `kafka.consumer({}).subscribe({ topic: "thing-${index - 1}.changed" });` : "",
      "app.listen(80);",
    ].join("\n");
  }
  return files;
}
