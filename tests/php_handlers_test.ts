import { deepStrictEqual } from "node:assert";
import { memoryFileSystem, scan } from "../mod.ts";

Deno.test("a handler is found where a string joins its class and its method", async () => {
  const { endpoints } = await scan(memoryFileSystem({
    "composer.json": `{ "require": { "slim/slim": "^4" } }`,
    "src/Toys.php": "<?php\nnamespace Shop;\nclass Toys { public function all() {} }\n",
    "index.php":
      "<?php\n$app = Slim\\Factory\\AppFactory::create();\n$app->get('/toys', Shop\\Toys::class . ':all');\n",
  }));
  deepStrictEqual(endpoints.map(({ handler, handlerAt }) => [handler, handlerAt.file]), [["Toys.all", "src/Toys.php"]]);
});

Deno.test("a class alone stands for its __invoke, also where that is inherited from a library", async () => {
  const { endpoints } = await scan(memoryFileSystem({
    "composer.json": `{ "require": { "laravel/framework": "^11" } }`,
    "app/Toys.php": "<?php\nnamespace App;\nclass Toys extends \\Library\\Action {}\n",
    "routes/web.php": `<?php
      Route::get('/a', App\\Toys::class);
      Route::get('/b', [App\\Toys::class, Library\\Names::action()]);`,
  }));
  deepStrictEqual(endpoints.map(({ handler }) => handler), ["Toys.__invoke", "Toys"]);
});
