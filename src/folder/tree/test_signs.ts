// How each ecosystem names and writes its tests.

interface Conventions {
  /** The names of test files. */
  names?: RegExp;
  /** What only a test, or a helper of tests, imports or extends. */
  framework?: RegExp;
  /** How a test is declared where that needs no import. Product code may have the same words. */
  cases?: RegExp;
}

const JAVASCRIPT: Conventions = {
  names: /[._-](test|spec)\.\w+$|\.(cy|stories)\.\w+$/,
  framework:
    /(from |require\()["'](vitest|mocha|chai|ava|tape?|uvu|sinon|supertest|nock|msw|(node|bun):test|@(jest|playwright|testing-library|storybook)\/|@(nestjs|angular\/core)\/testing)[\w/-]{0,40}["']|^[ \t]{0,8}(Deno\.test|(describe|suite|it|test)(\.\w{1,20})?)\(\s{0,20}["'`]|\b(jest|vi)\.(mock|fn)\(/m,
  cases: /^[ \t]{0,8}(Deno\.test|describe|suite|it|test)(\.\w{1,20})?\(/m,
};
const JVM: Conventions = {
  framework: /^import (static )?(org\.(junit|testng|mockito)|kotlin\.test|io\.(kotest|mockk))/m,
};
const UNNAMED: Conventions = {};
/** For settings, such as `application-test.yml`, and for the languages that are not parsed. */
const OTHER: Conventions = { names: /[._-](test|spec|cy)\.\w+$|\.stories\.\w+$/ };

const CONVENTIONS: Record<string, Conventions> = {
  "C#": {
    names: /Tests?\.cs$/,
    framework:
      /\busing (static )?(Xunit|NUnit|TUnit|Moq|NSubstitute|Microsoft\.VisualStudio\.TestTools|Microsoft\.AspNetCore\.(Mvc\.Testing|TestHost))\b|^[ \t]{0,20}\[(Fact|Theory|Test|TestCase|TestFixture|TestMethod|TestClass)[\](,]/m,
  },
  "Go": {
    names: /_test\.go$/,
    framework: /^(import |\t)"(testing|net\/http\/httptest|github\.com\/stretchr\/testify)["/]/m,
  },
  "GraphQL": UNNAMED,
  "Java": JVM,
  "JavaScript": JAVASCRIPT,
  "Kotlin": JVM,
  "PHP": {
    names: /Test\.php$|[._-](test|spec)\.php$/,
    framework: /\b(PHPUnit|Codeception|PhpSpec)\\|\bextends [\w\\]{0,100}TestCase\b|^(it|test|describe|uses)\(/m,
    cases: /\bfunction test[A-Z_]\w{0,200}\(\)/,
  },
  "Prisma": UNNAMED,
  "Protocol Buffers": { names: /_test\.proto$/ },
  "Python": {
    names: /^(test_.*|.*_test|conftest|tests)\.py$/,
    framework: /^(import|from) (pytest|unittest|mock|(django|rest_framework)\.test|(fastapi|starlette)\.testclient)\b/m,
    cases: /(?<!^@.{1,200}\n)^(async )?def test|^ {1,8}(async )?def test\w{0,200}\(self\)/m,
  },
  "Ruby": {
    names: /_(test|spec)\.rb$/,
    framework:
      /^require(_relative)? ["'][\w./]{0,100}((test|spec|rails)_helper|minitest|rspec|test\/unit)|^[ \t]{0,8}(RSpec\.|describe[ (])|< [\w:]{0,100}(TestCase|IntegrationTest|Minitest::Test)\b/m,
  },
  "Rust": { names: /_test\.rs$/, framework: /^#!\[cfg\(test\)\]|^#\[(\w{1,20}::)?test\b/m },
  "SQL": { names: /[._-]test\.\w+$/, framework: /\bselect (\* from )?(no_)?plan\(|\btSQLt\./i },
  "Swift": { names: /Tests?\.swift$/, framework: /^import (XCTest|Testing)\b/m },
  "TypeScript": JAVASCRIPT,
};

function conventionsOf(language: string | undefined): Conventions {
  return CONVENTIONS[language ?? ""] ?? OTHER;
}

/** Whether a file is named as its language's tests are. */
export function hasTestName(name: string, language: string | undefined): boolean {
  return conventionsOf(language).names?.test(name) ?? false;
}

/** Whether a text uses a test framework, and so is no product code, whoever imports it. */
export function usesTestFramework(text: string, language: string | undefined): boolean {
  return conventionsOf(language).framework?.test(text) ?? false;
}

/** Whether a text uses a test framework, or declares what a runner would take for a test. */
export function readsAsTest(text: string, language: string | undefined): boolean {
  return usesTestFramework(text, language) || (conventionsOf(language).cases?.test(text) ?? false);
}

const ALWAYS_FOR_TESTS = /_test\.go$|(^|\/)conftest\.py$|(^|\/)__tests?__\//;
const DOUBLE = /(^|[/._-])([Mm]ock|[Ff]ake|[Ss]tub)s?([/._-]|[A-Z])/;

/** Whether a path belongs to a test or a stand-in, whatever its text and whoever imports it. */
export function isOnlyForTests(path: string): boolean {
  return ALWAYS_FOR_TESTS.test(path) || DOUBLE.test(path);
}

const SUPPORT =
  /(^|[/._-])(test(ing)?[._-]?(setup|utils?|helpers?|support|settings|runner)|(setup|run|settings)[/._-]?tests?|spec[_-]helper|jest|vitest|karma|playwright|cypress|storybook|gulpfile|gruntfile|noxfile)([/._-]|$)|(^|\/)test\.\w+$|\.conf\.[cm]?[jt]s$|\.rake$/i;

/** Whether a file outside the folders of tests sets them up or runs them. What it imports is no product code for that. */
export function supportsTests(path: string): boolean {
  return SUPPORT.test(path) || DOUBLE.test(path);
}
