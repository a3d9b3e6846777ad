import { deepStrictEqual, equal, match, rejects, throws } from "node:assert";
import { memoryFileSystem, scan } from "../mod.ts";
import { saveCorrections } from "../src/cli/save_corrections.ts";
import { denoHost } from "../src/hosts/deno_host.ts";
import { nodeHost } from "../src/hosts/node_host.ts";
import { FROM_SOURCE, runProgram, TestFolder } from "./support/cli.ts";

const HOSTS = { Deno: denoHost(), Node: nodeHost() };
const APP = { "package.json": '{"dependencies":{"express":"4"}}' };
const namesIn = ({ path }) => [...Deno.readDirSync(path)].map(({ name }) => name).sort();
const save = (folder, corrections, host = HOSTS.Deno) => saveCorrections({ host, folder: folder.path }, corrections);

/** Files after the correction `x` was saved. What stands in «» was added, and what stands in ‹› was taken out. */
const FORMS = {
  "reposcan.yaml": [
    '«corrections:\n  - "x"\n»',
    '# only this«\ncorrections:\n  - "x"\n»',
    '---\n«corrections:\n  - "x"\n»',
    '---\nguard: strict\n# end\n«corrections:\n  - "x"\n»...\n',
    '  guard: strict\n«  corrections:\n    - "x"\n»',
    'corrections:\n  # why\n  - a\n\n  - b # because«\n  - "x"»\n\n# next\nexclude:\n  - old\n',
    'exclude:\n- old\ncorrections:\n# why\n- a«\n- "x"»',
    '"corrections" : # why\n    - \'a\'«\n    - "x"»\n',
    'corrections: &mine\n  - >\n    long\n    text«\n  - "x"»\n\nguard: strict\n',
    'corrections:\n  -\n    a«\n  - "x"»\n',
    'corrections: # none yet«\n  - "x"»\nguard: strict\n',
    'guard:\ncorrections: ‹null› # none«\n  - "x"»\n',
    'corrections:«\n-» a # one«\n- "x"»\nguard: strict\n',
    'corrections:«\n-» |\n  a«\n- "x"»\nguard: strict\n',
    'corrections: [«"x"»] # none\n',
    'corrections: [a, "b]"«, "x"»] # [two]\n',
    'corrections: [\n  a«,» # why]«\n  "x"»\n]\nguard: strict\n',
    'corrections: [\na,\nb,«\n"x",»\n]\n',
    '{ guard: strict, exclude: [a]«, "corrections": ["x"]» } # flow\n',
    '{ corrections:« ["x"]», guard: strict }\n',
    '{ corrections: «[»a«, "x"]» }\n',
    'skills:\n  corrections: a.md\n«corrections:\n  - "x"\n»',
  ],
  "reposcan.yml": ['corrections:\n  - a«\n  - "x"»\n'],
  "reposcan.json": [
    '// only this\n«{\n  "corrections": [\n    "x"\n  ]\n}\n»',
    '{«"corrections": ["x"]»}',
    '{\n\t"guard": "strict"«,» // why«\n\t"corrections": ["x"]»\n}\n',
    '{\n  "corrections": [\n    // first\n    "a", /* why */«\n    "x",»\n  ],\n}\n',
    '{"corrections":["a"«, "x"»],   "exclude":["old"]}',
    '{ "corrections": ‹null›«["x"]» /* none */ }',
  ],
};

const utf8 = (text) => new TextEncoder().encode(text);
const utf16 = (text, order) => Uint8Array.from([...`\ufeff${text}`].flatMap((it) => order(it.charCodeAt(0))));
const SAVED_AS = {
  "UTF-8": utf8,
  "CRLF and a byte order mark": (text) => utf8(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "UTF-16LE": (text) => utf16(text, (unit) => [unit & 255, unit >> 8]),
  "UTF-16BE": (text) => utf16(text, (unit) => [unit >> 8, unit & 255]),
  "Latin-1": (text) => Uint8Array.from(text, (character) => character.charCodeAt(0)),
};

for (const [way, encode] of Object.entries(SAVED_AS)) {
  Deno.test(`saving a correction changes no other byte of a file in ${way}`, async () => {
    for (const [name, forms] of Object.entries(FORMS)) {
      for (const marked of forms) {
        const form = `${name.endsWith(".json") ? "//" : "#"} café\n${marked}`;
        using folder = new TestFolder({ [name]: encode(form.replace(/«[^»]*»|[‹›]/g, "")) });
        await save(folder, ["x"]).catch((error) => Promise.reject(new Error(`${error.message}\n${form}`)));
        const expected = encode(form.replace(/‹[^›]*›|[«»]/g, ""));
        const asText = (bytes) => String.fromCharCode(...bytes);
        equal(asText(Deno.readFileSync(`${folder.path}/${name}`)), asText(expected));
      }
    }
  });
}

Deno.test("a correction with the signs of YAML and of templates is saved once", async () => {
  using folder = new TestFolder({ "reposcan.yaml": "" });
  for (const _ of [1, 2]) await save(folder, ['add "{{ a }}": #1\n\u0085']);
  equal(folder.read("reposcan.yaml"), 'corrections:\n  - "add \\"\\u007b{ a }}\\": #1\\n\\u0085"\n');
});

Deno.test("a list that another setting shares is left as it is, with an error", async () => {
  const text = "corrections: &both [a]\nexclude: *both\n";
  using folder = new TestFolder({ "reposcan.yaml": text });
  await rejects(save(folder, ["x"]), /Cannot add to "corrections" in reposcan\.yaml/);
  deepStrictEqual([folder.read("reposcan.yaml"), namesIn(folder)], [text, ["reposcan.yaml"]]);
});

Deno.test("runs at once lose no correction, also behind a stale lock", async () => {
  using folder = new TestFolder({ ...APP, ".reposcan.lock": "" });
  Deno.utimeSync(`${folder.path}/.reposcan.lock`, 0, 0);
  const corrections = ["add Kafka", "add Redis", "add Stripe"];
  await Promise.all(corrections.map((it) => folder.reposcan(["context", "--correct", it])));
  deepStrictEqual(JSON.parse(folder.read("reposcan.json")).corrections.sort(), corrections);
  deepStrictEqual(namesIn(folder), ["docs", "package.json", "reposcan.json"]);
});

Deno.test("reposcan.yml is read, and settings that are not read give a gap and a warning", async () => {
  const files = { "old/package.json": APP["package.json"], "reposcan.yml": "exclude: [old]" };
  const { projects, gaps } = await scan(memoryFileSystem(files));
  deepStrictEqual([projects.filter(({ path }) => path === "old"), gaps], [[], []]);
  using folder = new TestFolder({ ...files, "reposcan.json": "{}" });
  const { code, stderr } = await folder.reposcan(["scan", "--strict"]);
  equal(code, 1);
  match(stderr, /reposcan\.yml: These settings are ignored, because reposcan\.json is read instead/);
});

for (const [runtime, host] of Object.entries(HOSTS)) {
  Deno.test(`${runtime}: a save waits for the lock, and builds on what its holder wrote`, async () => {
    using folder = new TestFolder({ "reposcan.yaml": "", ".reposcan.lock": "" });
    const saved = save(folder, ["mine"], host);
    folder.write("reposcan.yaml", "corrections: [theirs]\n");
    Deno.removeSync(`${folder.path}/.reposcan.lock`);
    await saved;
    equal(folder.read("reposcan.yaml"), 'corrections: [theirs, "mine"]\n');
    deepStrictEqual(namesIn(folder), ["reposcan.yaml"]);
  });

  Deno.test(`${runtime}: a write keeps the file's mode, under the longest name too`, () => {
    const name = "n".repeat(255);
    using folder = new TestFolder({ [name]: "old" });
    for (const mode of [0o600, 0o777, 0o444]) {
      Deno.chmodSync(`${folder.path}/${name}`, mode);
      host.writeFile(`${folder.path}/${name}`, `${mode}`);
      deepStrictEqual([Deno.statSync(`${folder.path}/${name}`).mode & 0o777, folder.read(name)], [mode, `${mode}`]);
    }
  });

  Deno.test(`${runtime}: a write that fails says why, and leaves nothing`, () => {
    using folder = new TestFolder({ "folder/file": "" });
    const reasons = {
      "folder": "it is not a regular file",
      "new/": "it names a folder",
      "folder/file/below": "not a directory",
      ["n".repeat(300)]: "(file )?name too long",
    };
    for (const [name, reason] of Object.entries(reasons)) {
      const message = new RegExp(`^Cannot write \\S+: ${reason}\\.$`);
      throws(() => host.writeFile(`${folder.path}/${name}`, "text"), { message });
    }
    deepStrictEqual(namesIn(folder), ["folder"]);
  });
}

Deno.test("--output that runs out of room keeps the old file, and leaves no other", async () => {
  using folder = new TestFolder({ ...APP, "out.json": "old" });
  const words = ["sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh", ...FROM_SOURCE];
  const { code, stderr } = await runProgram([...words, "scan", "--format", "json", "--output", "out.json"], {
    cwd: folder.path,
  });
  deepStrictEqual([code, folder.read("out.json"), namesIn(folder)], [2, "old", ["out.json", "package.json"]]);
  match(stderr, /^reposcan: Cannot write out\.json: file too large\.$/m);
});
