/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
// Each component names `h` in a pragma, so that it compiles under any caller's settings.
export { type ComponentChildren, createContext, Fragment, h, render } from "npm:preact@11.3.0";
export { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "npm:preact@11.3.0/hooks";
