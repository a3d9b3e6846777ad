const express = require("express");
const { Kafka } = require("kafkajs");

const app = express();
const producer = new Kafka({ brokers: [process.env.KAFKA_BROKER] }).producer();

app.get("/teas/:id", function showTea(request, response) {
  response.json({ id: request.params.id, language: request.query.language });
});

app.post("/orders", requireUser, async function placeOrder(request, response) {
  await producer.send({ topic: "order.placed", messages: [] });
  response.end();
});

app.listen(3000);
