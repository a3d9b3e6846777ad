import type { Source } from "./messages.ts";

const FILES = {
  "README.md": "# Bakery\n\nTakes orders for bread, and tells the kitchen what to bake.\n",
  "compose.yaml": `services:
  orders:
    build: orders
    environment: { KITCHEN_URL: "http://kitchen:8000" }
  kitchen:
    build: kitchen
  db: { image: "postgres:17" }
`,
  "orders/package.json": `{
  "name": "orders",
  "scripts": { "start": "node server.js" },
  "dependencies": { "express": "^5.1.0", "kafkajs": "^2.2.4", "pg": "^8.16.0" }
}
`,
  "orders/server.js": `const express = require("express");
const { requireLogin } = require("./auth");

const app = express();
app.use("/api/orders", requireLogin, require("./orders"));
app.get("/health", (req, res) => res.end());
app.listen(process.env.PORT ?? 3000);
`,
  "orders/auth.js": "exports.requireLogin = (req, res, next) => next();\n",
  "orders/orders.js": `const { Kafka } = require("kafkajs");
const router = require("express").Router();
const producer = new Kafka({ brokers: [process.env.BROKER] }).producer();

/** Lists a customer's orders. */
function listOrders(req, res) {
  res.json({ day: req.query.day });
}

/** Places an order. */
async function placeOrder(req, res) {
  await producer.send({ topic: "order.placed", messages: [] });
}

router.route("/").get(listOrders).post(placeOrder);
module.exports = router;
`,
  "orders/schema.sql": `CREATE TABLE customers (id serial PRIMARY KEY, email text NOT NULL UNIQUE);
CREATE TABLE orders (id serial PRIMARY KEY, customer_id int NOT NULL REFERENCES customers, due date);
`,
  "kitchen/requirements.txt": "fastapi>=0.115\nkafka-python>=2.2\n",
  "kitchen/main.py": `from fastapi import FastAPI
from kafka import KafkaConsumer

app = FastAPI()
orders = KafkaConsumer("order.placed")


@app.get("/ovens/{oven_id}/batches")
def list_batches(oven_id: int, done: bool = False):
    """Lists what an oven has to bake."""
`,
};

/** A small made-up system, for those who want to see the result before they choose a folder. */
export function exampleSource(): Source {
  return {
    name: "bakery",
    isExample: true,
    files: new Map(Object.entries(FILES).map(([path, text]) => [path, new File([text], path)])),
  };
}
