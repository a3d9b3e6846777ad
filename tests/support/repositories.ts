// Small repositories that belong together, and some that only look alike.
import { memoryFileSystem, scan } from "../../mod.ts";

export const manifest = (name, ...dependencies) =>
  JSON.stringify({
    name,
    version: "1.0.0",
    dependencies: Object.fromEntries(dependencies.map((it) => [it, "^1.0.0"])),
  });

export const server = (...routes) =>
  `import express from "express";\nconst app = express();\n${
    routes.map((it) => `app.${it.split(" ")[0].toLowerCase()}("${it.split(" ")[1]}", (req, res) => res.end());\n`).join(
      "",
    )
  }app.listen(process.env.PORT);\n`;

export const kafka = (emits, consumes = []) =>
  `import { Kafka } from "kafkajs";\nconst kafka = new Kafka({ brokers: [] });\n${
    emits.map((it) => `await kafka.producer().send({ topic: "${it}", messages: [] });\n`).join("")
  }${consumes.map((it) => `await kafka.consumer({ groupId: "g" }).subscribe({ topic: "${it}" });\n`).join("")}`;

const fastApi = (field, path) =>
  `from fastapi import FastAPI\nfrom pydantic import BaseModel\napp = FastAPI()\nclass Item(BaseModel):\n    ${field}: str\n` +
  `@app.post("${path}")\ndef create(item: Item) -> Item:\n    return item\n`;

const PROTO =
  `syntax = "proto3";\nservice Rates { rpc Convert (Money) returns (Money); }\nmessage Money { int64 units = 1; }\n`;

export const SHOP = {
  orders: {
    "package.json": manifest("orders", "express", "kafkajs", "@acme/money"),
    "README.md": "# Orders\n\nTakes a basket and turns it into a purchase.\n",
    "server.js": server("GET /orders/:id", "POST /orders", "GET /health"),
    "events.js": kafka(["order.placed"]),
    "invoice.js": `export const bill = () => fetch("http://billing:8000/invoices", { method: "POST" });\n`,
    "stock.js": `export const hold = () => fetch(\`\${process.env.STOCK_URL}/reservations\`, { method: "POST" });\n`,
  },
  billing: { "requirements.txt": "fastapi\n", "main.py": fastApi("amount", "/invoices") },
  stock: { "requirements.txt": "fastapi\n", "main.py": fastApi("shelf", "/reservations") },
  mailer: { "package.json": manifest("mailer", "kafkajs"), "index.js": kafka([], ["order.placed"]) },
  money: { "package.json": manifest("@acme/money"), "index.js": "export const cents = 100;\n" },
  edge: {
    "Dockerfile": "FROM nginx\nCOPY nginx.conf /etc/nginx/conf.d/\n",
    "nginx.conf": "server {\n  location /shop/ {\n    proxy_pass http://orders:3000/;\n  }\n}\n",
  },
  storefront: {
    "package.json": manifest("storefront", "react"),
    "src/api.js": "export const order = (id) => fetch(`http://edge/shop/orders/${id}`);\n",
  },
  rates: {
    "go.mod": "module example.com/rates\n\nrequire google.golang.org/grpc v1.60.0\n",
    "rates.proto": PROTO,
    "main.go": `package main\nimport pb "example.com/rates/gen"\nfunc main() { pb.RegisterRatesServer(nil, nil) }\n`,
  },
  quotes: {
    "go.mod": "module example.com/quotes\n\nrequire google.golang.org/grpc v1.60.0\n",
    "rates.proto": PROTO,
    "main.go":
      `package main\nimport pb "example.com/quotes/gen"\nfunc main() { pb.NewRatesClient(nil).Convert(nil, nil) }\n`,
  },
};

/** The inventory of some files, as a file gives it back. */
export async function saved(name, files, source?, options?) {
  const inventory = await scan(memoryFileSystem(files, name), options);
  return JSON.parse(JSON.stringify({ ...inventory, source }));
}

export const savedAll = (repositories) => Promise.all(Object.entries(repositories).map((it) => saved(...it)));

export const sideBySide = (repositories) =>
  Object.fromEntries(
    Object.entries(repositories).flatMap(([name, files]) =>
      Object.entries(files).map(([path, text]) => [`${name}/${path}`, text])
    ),
  );
