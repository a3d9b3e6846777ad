// A small sample of each manifest format.
const maven = (name, rest) => `<dependency><groupId>a</groupId><artifactId>${name}</artifactId>${rest}</dependency>`;

/** The files, then the dependencies as `name constraint`. A star marks those for development. */
export const DEPENDENCIES = [
  [{ "package.json": '{"dependencies":{"x":"^1"}, // note\n"devDependencies":{"y":"2"}}' }, "x ^1, *y 2"],
  [{ "deno.json": '{"imports":{"x":"npm:x@1"}}' }, "x 1"],
  [{ "requirements.txt": "x>=1 # note\n", "requirements-dev.txt": "y==2\n" }, "x >=1, *y ==2"],
  [{ "pyproject.toml": '[project]\ndependencies=["x>=1"]\n[dependency-groups]\ndev=["y==2"]' }, "x >=1, *y ==2"],
  [
    {
      "pyproject.toml": '[tool.poetry.dependencies]\npython="^3"\nx="^1"\n[tool.poetry.group.dev.dependencies]\ny="2"',
    },
    "x ^1, *y 2",
  ],
  [{ "Pipfile": '[packages]\nx=">=1"\n[dev-packages]\ny="==2"' }, "x >=1, *y ==2"],
  [{ "setup.py": 'import setuptools\nsetuptools.setup(name="a", install_requires=["x>=1"])' }, "x >=1"],
  [{ "setup.cfg": "[options]\ninstall_requires =\n    x>=1\n" }, "x >=1"],
  [{
    "pom.xml": `<project><properties><v>1</v></properties><dependencies>${maven("x", "<version>${v}</version>")}
      ${maven("y", "<version>2</version><scope>test</scope>")}</dependencies></project>`,
  }, "a:x 1, *a:y 2"],
  [{ "build.gradle": "dependencies {\n  implementation 'a:x:1'\n  testImplementation 'a:y:2'\n}" }, "a:x 1, *a:y 2"],
  [{
    "build.gradle.kts": "dependencies {\n  implementation(libs.x)\n}",
    "gradle/libs.versions.toml": '[versions]\nv="1"\n[libraries]\nx={module="a:x",version.ref="v"}',
  }, "a:x 1"],
  [{
    "A.csproj": '<Project><ItemGroup><PackageReference Include="X"/></ItemGroup></Project>',
    "Directory.Packages.props": '<Project><ItemGroup><PackageVersion Include="X" Version="1"/></ItemGroup></Project>',
  }, "X 1"],
  [{ "A.csproj": "<Project/>", "packages.config": '<packages><package id="X" version="1"/></packages>' }, "X 1"],
  [{ "go.mod": "module a\nrequire (\n\tb.io/x v1.0.0\n\tb.io/y v2.0.0 // indirect\n)\n" }, "b.io/x v1.0.0"],
  [{ "Cargo.toml": '[package]\nname="a"\n[dependencies]\nx={version="1"}\n[dev-dependencies]\ny="2"' }, "x 1, *y 2"],
  [{ "Gemfile": 'gem "x", "~> 1"\ngroup :test do\n  gem "y", "2"\nend\n' }, "x ~> 1, *y 2"],
  [{ "composer.json": '{"require":{"php":"^8","a/x":"^1"},"require-dev":{"a/y":"2"}}' }, "a/x ^1, *a/y 2"],
  [
    { "Package.swift": 'Package(name: "a", dependencies: [.package(url: "https://b.io/x.git", exact: "1.0.0")])' },
    'x exact: "1.0.0"',
  ],
];

/** The files of a workspace whose one member is `api`. */
export const WORKSPACES = [
  { "package.json": '{"workspaces":["a*"]}', "api/package.json": "{}", "other/package.json": "{}" },
  { "pnpm-workspace.yaml": "packages: ['*', '!other']", "api/package.json": "{}", "other/package.json": "{}" },
  { "lerna.json": '{"packages":["api"]}', "api/package.json": "{}" },
  { "pom.xml": "<project><modules><module>api</module></modules></project>", "api/pom.xml": "<project/>" },
  { "settings.gradle": "include ':api'", "api/build.gradle": "" },
  { "Shop.sln": 'Project("{1}") = "Api", "api\\Api.csproj", "{2}"', "api/Api.csproj": "<Project/>" },
  { "Cargo.toml": '[workspace]\nmembers=["api"]', "api/Cargo.toml": '[package]\nname="api"' },
  { "go.work": "use ./api\n", "api/go.mod": "module api\n" },
  { "pyproject.toml": '[tool.uv.workspace]\nmembers=["api"]', "api/pyproject.toml": '[project]\nname="api"' },
];
