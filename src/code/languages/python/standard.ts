// https://docs.python.org/3/library/
import type { StandardLibrary } from "../../ir/language.ts";

export const STANDARD: StandardLibrary = {
  functions: {
    "variable": "os.getenv os.environ.get env",
    "joinPaths": "os.path.join posixpath.join pathlib.Path",
    "folderOf": "os.path.dirname",
    "baseName": "os.path.basename",
    "listFolder": "os.listdir",
    "matchFiles": "glob.glob",
    "listModules": "pkgutil.iter_modules",
    "walkModules": "pkgutil.walk_packages",
    "importModule": "importlib.import_module __import__",
    "importMember": "pkgutil.resolve_name pydoc.locate django.utils.module_loading.import_string " +
      "werkzeug.utils.import_string",
    "concatLists": "itertools.chain",
    "flatten": "itertools.chain.from_iterable",
    "enumerate": "enumerate",
    "zip": "zip",
    "keys": "dir",
    "entries": "inspect.getmembers",
    "subclasses": "builtins.__subclasses__",
    "isOfType": "builtins.isinstance",
    "attribute": "getattr",
    "url": "urllib.parse.urljoin",
    "identity": "str list tuple set frozenset sorted reversed os.path.abspath os.path.realpath",
    "second": "typing.cast",
    "partial": "functools.partial",
    "dictionary": "dict",
  },
  environment: "os.environ",
  containers: {
    list: "list List set Set frozenset FrozenSet tuple Tuple deque Deque Sequence MutableSequence Collection " +
      "Iterable Iterator Generator AsyncIterable AsyncIterator AsyncGenerator",
    map: "dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict",
    same: "Annotated Awaitable ClassVar Final Required NotRequired ReadOnly InitVar type Type " +
      "ContextManager AsyncContextManager AbstractContextManager AbstractAsyncContextManager",
  },
  collectionMethods: { same: "copy", item: "get pop popleft setdefault", items: "values" },
};
