// https://doc.rust-lang.org/std/
import type { StandardLibrary } from "../../ir/language.ts";

export const STANDARD: StandardLibrary = {
  functions: {
    "variable": "std.env.var env",
    "format": "format",
    "concatTexts": "concat",
    "identity": "String.from",
    "list": "Vec.new",
  },
  containers: {
    list: "Vec VecDeque HashSet BTreeSet LinkedList BinaryHeap IndexSet SmallVec Iterator IntoIterator",
    map: "HashMap BTreeMap IndexMap",
    nullable: "Option",
    same: "Box Arc Rc Cow Pin Future Result LazyLock LazyCell Into AsRef",
  },
};
